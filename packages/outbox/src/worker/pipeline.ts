import type { OutboxContext } from '../context.js'
import type { Heartbeat } from '../delivery/heartbeat.js'
import { Sender } from '../delivery/sender.js'
import type { Registered } from '../destination.js'
import { stage } from '../staging/stage.js'
import { Job } from './job.js'
import type { Shift } from './shift.js'

/** The two jobs of one destination. They run side by side, and apart from those of other destinations. */
export interface Pipeline {
  id: number
  stager: Job
  sender: Sender
}

export function createPipeline(
  context: OutboxContext,
  destination: Registered,
  shift: Shift,
  heartbeat: Heartbeat,
): Pipeline {
  const sender = new Sender(context, destination, shift, heartbeat)
  const stager = new Job(shift, () => stage(context, destination, shift, sender))
  return { id: destination.id, stager, sender }
}
