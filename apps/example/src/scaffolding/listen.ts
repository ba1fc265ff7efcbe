import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { getRequestListener } from '@hono/node-server'

const LOOPBACK = '127.0.0.1'

export interface Listener {
  url: string
  /** Hangs up on every client, and resolves once the handlers have been told. */
  close(): Promise<void>
}

/** Serves on loopback only. Port 0 is any free one. */
export async function listen(fetch: Parameters<typeof getRequestListener>[0], port = 0): Promise<Listener> {
  const server = createServer(getRequestListener(fetch, { overrideGlobalObjects: false }))
  const connections = new Set<Promise<unknown>>()
  server.on('connection', (socket) => {
    const closed = new Promise((resolve) => socket.once('close', resolve))
    connections.add(closed)
    socket.once('close', () => connections.delete(closed))
  })
  await once(server.listen(port, LOOPBACK), 'listening')

  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections()
      await Promise.all(connections)
      // A stream that was cut short commits its hold in the turn in which it hears of that.
      await nextTurn()
    },
  }
}
