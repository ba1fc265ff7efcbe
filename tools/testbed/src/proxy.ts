import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type Socket } from 'node:net'

/** ReadyForQuery outside a transaction: whatever came before it has been committed. */
const COMMITTED = Buffer.from([0x5a, 0, 0, 0, 5, 0x49])

/** A TCP proxy in front of a test database, for breaking the network. */
export interface TcpProxy {
  url: string
  /** Cuts every connection, and refuses new ones until `up()`. */
  down(): void
  up(): void
  /** Lets the next request that contains `text` commit, then cuts its connection before the reply. */
  loseReplyTo(text: string): Promise<void>
  close(): Promise<void>
}

export async function startProxy(databaseUrl: string): Promise<TcpProxy> {
  const target = new URL(databaseUrl)
  const sockets = new Set<Socket>()
  let reachable = true
  let trap: { text: string; sprung(): void } | undefined

  const server = createServer({ noDelay: true }, (client) => {
    if (!reachable) return void client.resetAndDestroy()
    const database = connect({ host: target.hostname, port: Number(target.port || 5432), noDelay: true })
    let caught: typeof trap
    for (const socket of [client, database]) {
      sockets.add(socket)
      socket.on('error', () => {})
      socket.on('close', () => {
        sockets.delete(socket)
        client.destroy()
        database.destroy()
      })
    }
    client.on('data', (request) => {
      if (trap && request.includes(trap.text)) [caught, trap] = [trap, undefined]
      database.write(request)
    })
    database.on('data', (reply) => {
      if (!caught || !reply.includes(COMMITTED)) return void client.write(reply)
      client.destroy()
      caught.sprung()
    })
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')

  const down = (): void => {
    reachable = false
    for (const socket of sockets) socket.destroy()
  }
  const url = new URL(databaseUrl)
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    url: url.href,
    down,
    up() {
      reachable = true
    },
    loseReplyTo: (text) =>
      new Promise((sprung) => {
        trap = { text, sprung }
      }),
    async close() {
      down()
      await once(server.close(), 'close')
    },
  }
}
