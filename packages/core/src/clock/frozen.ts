/** One `withClock` block's instant. */
export interface Freeze {
  ms: number
}

interface FrozenTime {
  /** The innermost open block, or null in real time. */
  current: Freeze | null
  blocks: Freeze[]
  /** The monotonic reading while time is frozen. */
  monotonicMs: number
  /** What travel has added to the real monotonic reading, so that it never goes back. */
  monotonicOffsetMs: number
}

// On globalThis, so that two installed copies of this package freeze together.
const KEY = Symbol.for('meterstone.frozenTime')
const shared = globalThis as { [KEY]?: FrozenTime }
shared[KEY] ??= { current: null, blocks: [], monotonicMs: 0, monotonicOffsetMs: 0 }

export const frozenTime: FrozenTime = shared[KEY]

/**
 * The instant of the open `withClock` block, or null in real time. A store uses it in place of its database's clock.
 *
 * @example
 * const now = frozenInstant() ?? (await readDatabaseClock())
 */
export function frozenInstant(): Date | null {
  return frozenTime.current && new Date(frozenTime.current.ms)
}
