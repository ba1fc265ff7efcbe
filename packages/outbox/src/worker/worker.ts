import type { OutboxContext } from '../context.js'
import { createHeartbeat } from '../delivery/heartbeat.js'
import type { Outbox } from '../outbox.js'
import type { Registry } from '../registry/registry.js'
import { beginDrain } from './drain.js'
import { poll } from './poll.js'
import { Shift } from './shift.js'

export function createWorker(context: OutboxContext, registry: Registry): Pick<Outbox, 'start' | 'drain' | 'stop'> {
  const heartbeat = createHeartbeat(context)
  const shifts = new Set<Shift>()
  let started = false

  return {
    start() {
      if (started) return
      started = true
      const shift = new Shift(context.report.error)
      shifts.add(shift)
      void shift.run(() => poll(context, registry, heartbeat, shift))
    },

    async drain() {
      const errors: unknown[] = []
      const shift = new Shift((error) => errors.push(error))
      shifts.add(shift)
      void shift.run(() => beginDrain(context, registry, heartbeat, shift))
      await shift.idle()
      shifts.delete(shift)
      if (errors.length > 0) throw errors[0]
    },

    async stop() {
      started = false
      await Promise.all([...shifts].map((shift) => shift.stop().then(() => shifts.delete(shift))))
    },
  }
}
