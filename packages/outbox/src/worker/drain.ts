import { sql } from '@meterstone/postgres/internal'
import type { OutboxContext } from '../context.js'
import type { Heartbeat } from '../delivery/heartbeat.js'
import { takeOverAbandoned } from '../delivery/takeover.js'
import { nextMark } from '../fragments.js'
import type { Registry } from '../registry/registry.js'
import { collect } from '../staging/collect.js'
import { createPipeline } from './pipeline.js'
import type { Shift } from './shift.js'

/** Begins the work of one `drain()`. It is done when the shift is idle. */
export async function beginDrain(
  context: OutboxContext,
  registry: Registry,
  heartbeat: Heartbeat,
  shift: Shift,
): Promise<void> {
  const { database } = context
  const destinations = await registry.sync()
  await takeOverAbandoned(context, heartbeat)
  await collect(database)
  const [row] = await database.query<{ mark: string }>(sql`select ${nextMark(database.schema)}::text as mark`)
  shift.ceiling = row?.mark

  for (const destination of destinations) {
    const { stager, sender } = createPipeline(context, destination, shift, heartbeat)
    // A drain has one probe, whose best item may not be staged yet.
    sender.mayProbe = false
    stager.wake()
    void shift.run(async () => {
      await stager.idle()
      sender.mayProbe = true
      sender.wake()
    })
    sender.wake()
  }
}
