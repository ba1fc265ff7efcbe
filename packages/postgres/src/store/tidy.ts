import type { Database } from '../database/database.js'
import { sql } from '../sql/statement.js'
import { foldSome } from './fold.js'

/** Often enough that the queues stay a few pages long, and rarely enough to cost about one part in a hundred. */
const WRITES_PER_TIDY = 200
/** Far more than those writes add, so that a queue that has grown shrinks again. */
const TRIM_SIZE = 5000

/**
 * Events leave two queues behind them, which an outbox empties. Where none runs, their writers do. Call the result at each
 * write. Now and then it takes a step, outside the host's transaction, and returns a promise that never rejects.
 */
export function tidier(database: Database): () => Promise<void> | undefined {
  // From a random place, so that processes which write only once take their share.
  let writesLeft = Math.ceil(Math.random() * WRITES_PER_TIDY)
  return () => {
    if (--writesLeft > 0) return undefined
    writesLeft = WRITES_PER_TIDY
    return foldSome(database)
      .then(() => trimNewEvents(database))
      .catch(() => {})
  }
}

/**
 * Drops the word of new events while no destination takes events. One that is added later reads those from the events
 * table, and whatever this statement can see was committed before that destination was.
 */
async function trimNewEvents({ query, schema: s }: Database): Promise<void> {
  await query(sql`
    delete from ${s}.new_events where first_seq = any(array(
      select first_seq from ${s}.new_events
      where not exists (select from ${s}.destinations where mode = 'events' and retired_at is null)
      order by first_seq limit ${TRIM_SIZE}::integer for update skip locked
    ))`)
}
