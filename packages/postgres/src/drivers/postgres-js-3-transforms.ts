import type { Pending, Pool, Transform } from './postgres-js-statement.js'

/**
 * Keeps a pool's transforms, such as `postgres.camel`, from a statement's column names and rows. Version 3 has no switch
 * for that, so each is set aside at the moment when the driver is about to call it for this statement.
 */
export function withoutTransforms({ options: { transform } }: Pool): (pending: Pending) => Pending {
  if (!transform.column.from && !transform.row.from) return (pending) => pending
  return (pending) => {
    // It makes the array of columns and then names each.
    onAssign<object>(pending, 'statement', (statement) =>
      onAssign<unknown[] | null>(statement, 'columns', (columns) => setAside(transform.column, columns?.length ?? 0)),
    )
    // It looks for this callback and then transforms the row.
    return Object.defineProperty(pending, 'forEachFn', { get: () => setAside(transform.row, 1) })
  }
}

function onAssign<Value>(owner: object, key: string, listener: (value: Value) => void): void {
  let current: Value | undefined
  Object.defineProperty(owner, key, {
    get: () => current,
    set(value: Value) {
      current = value
      listener(value)
    },
  })
}

/** Makes the next `calls` calls change nothing. They all follow in this turn, unless a `tx` is from another pool. */
function setAside(transform: Transform, calls: number): void {
  const { from } = transform
  if (!from || calls === 0 || 'isStandIn' in from) return
  let left = calls
  const restore = (): void => {
    transform.from = from
  }
  const standIn = (value: unknown): unknown => {
    if (--left === 0) restore()
    return value
  }
  transform.from = Object.assign(standIn, { isStandIn: true })
  queueMicrotask(restore)
}
