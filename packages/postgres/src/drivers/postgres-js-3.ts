// postgres.js 3.4 has no safe way to borrow a connection. Its `begin` sends `rollback` on a closed socket, which ends
// the process, and may leave a transaction open in the pool. Its `reserve` can wait for good after a cut, and always
// does with `fetch_types: false`. So this file uses the hook that its `begin` is built on. That version is finished,
// so what is relied on here no longer changes.
import type { Connection } from '../database/driver.js'
import { COMMIT } from '../database/transaction.js'
import { type SQL, sql } from '../sql/statement.js'
import { type Pending, type Pool, type Prepare, rowsOf } from './postgres-js-statement.js'
import { leftOpenError } from './refusals.js'

/** What version 3 keeps of a connection. */
interface Wire {
  execute(statement: Pending): unknown
  terminate(): void
  /** While this is set, the pool leaves the connection alone. Without `release`, only until it is next idle. */
  reserved: PoolHook | null
}

type PoolHook = (() => void) & { release?: boolean }

/** The two are equal only in the first statement of a transaction. */
const IS_IDLE = sql`select now() = statement_timestamp() as idle`
const IN_FAILED_TRANSACTION = '25P02'
/** Each try but the last met a connection that was busy with the host's statement, or had a transaction left open. */
const MAX_TRIES = 100

export function borrowFromVersion3(pool: Pool, prepare: Prepare): Connection {
  const claim: PoolHook = () => {}
  let wire: Wire | undefined
  let isDiscarded = false
  let isDestroyed = false
  const isOurs = (): boolean => wire?.reserved === claim

  function query<Row>(statement: SQL): Promise<Row[]> {
    if (!wire || !isOurs()) return Promise.reject(closedError())
    const pending = Object.assign(prepare(statement), { executed: true })
    wire.execute(pending)
    return rowsOf(pending)
  }

  /** Called as the statement is sent, unless `max_pipeline` forbids one behind it. False keeps others from following. */
  function onexecute(taken: Wire): false {
    wire = taken
    taken.reserved = claim
    return false
  }

  async function take(): Promise<void> {
    for (let tries = 0; tries < MAX_TRIES && !isDiscarded; tries++) {
      claim.release = true
      const asking = prepare(IS_IDLE) as Pending & { options: object }
      Object.assign(asking.options, { onexecute })
      const [answer] = await rowsOf<{ idle: boolean }>(asking)
        .catch((error) => (error?.code === IN_FAILED_TRANSACTION ? [] : Promise.reject(error)))
        .finally(() => {
          claim.release = false
        })
      if (!isOurs()) continue
      if (answer?.idle) return
      if (Number(pool.options.max) === 1) throw leftOpenError()
      // A `begin` that the driver refused after sending it. What ran there since was acknowledged, so it is kept.
      await query(COMMIT)
    }
    throw new Error('postgres.js gave no idle connection')
  }

  return {
    ready: take(),
    query,
    release() {
      if (!wire || !isOurs() || isDestroyed) return
      // The pool takes a connection back only at the end of a statement.
      query(IS_IDLE).catch(() => {})
      wire.reserved = null
    },
    discard() {
      isDiscarded = true
      isDestroyed = isOurs()
      if (wire && isDestroyed) destroy(wire)
    },
  }
}

function closedError(): Error {
  return Object.assign(new Error('the connection was closed'), { code: 'CONNECTION_CLOSED' })
}

/**
 * `terminate` only says goodbye, and the pool then waits for the server's, which a silent one never sends. The driver
 * keeps its socket to itself, so for the length of that one call, to end a socket is to destroy it.
 */
function destroy(wire: Wire): void {
  const socket = globalThis.process?.getBuiltinModule?.('node:net').Socket.prototype ?? { end() {}, destroy() {} }
  const { end } = socket
  socket.end = function (this: { destroy(): never }) {
    return this.destroy()
  }
  try {
    wire.terminate()
  } finally {
    socket.end = end
  }
}
