import { TIMED_OUT, within } from '@meterstone/core/internal'
import { sql } from '../sql/statement.js'
import { Call } from './call.js'
import { busyWith } from './deadline.js'
import type { Driver } from './driver.js'

/** Several looks fit in one deadline, and each keeps the watcher's transaction from being ended as idle. */
const LOOK_EVERY_MS = 5000
/** The watched transaction is idle meanwhile, which it may be for 10 seconds. */
const SECOND_CONNECTION_WAIT_MS = 3000
/** With no second connection, long work and silence look alike. This many looks are an hour. */
const MAX_BLIND_LOOKS = 720

/**
 * Lets the statements of `work` outlast the deadline for as long as the server is seen to be at work on them. The second
 * connection that watches is held throughout, since the pool may fill up with statements that wait for this work.
 */
export async function whileAtWork(
  driver: Driver,
  { label }: Call,
  extend: () => void,
  work: () => Promise<void>,
): Promise<void> {
  let finish = (): void => {}
  const finished = new Promise<void>((resolve) => {
    finish = resolve
  })
  const isUnfinished = async (): Promise<boolean> => (await within(LOOK_EVERY_MS, () => finished)) === TIMED_OUT

  const watcher = new Call(driver, '')
  let watching: Promise<unknown> = Promise.resolve()
  const canSee = (): Promise<boolean> =>
    new Promise((answer) => {
      watching = watcher
        .transaction(async (query) => {
          const seen = await query(
            sql`select pid from pg_catalog.pg_stat_activity where starts_with(query, ${label}::text)`,
          )
          answer(seen.length > 0)
          while (await isUnfinished()) {
            await query(sql`select pg_stat_clear_snapshot()::text`)
            if ((await query(sql`select pid from ${busyWith(label)}`)).length > 0) extend()
          }
        })
        .catch(() => answer(false))
    })
  async function waitBlindly(): Promise<void> {
    watcher.abandon()
    for (let looks = 0; looks < MAX_BLIND_LOOKS && (await isUnfinished()); looks++) extend()
  }

  const mayHaveSecond = driver.poolSize > 1 && !driver.isHidden
  const isWatched = mayHaveSecond && (await within(SECOND_CONNECTION_WAIT_MS, canSee)) === true
  if (!isWatched) void waitBlindly()
  try {
    await work()
  } finally {
    finish()
    if (isWatched && (await within(SECOND_CONNECTION_WAIT_MS, () => watching)) === TIMED_OUT) watcher.abandon()
  }
}
