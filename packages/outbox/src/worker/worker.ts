import type { OutboxContext } from '../context.js'
import { createHeartbeat } from '../delivery/heartbeat.js'
import type { Registry } from '../registry/registry.js'
import { beginDrain } from './drain.js'
import { poll } from './poll.js'
import { TaskGroup } from './task-group.js'

export interface Worker {
  start(): void
  drain(tenantKey?: string): Promise<void>
  stop(): Promise<void>
}

export function createWorker(context: OutboxContext, registry: Registry): Worker {
  const heartbeat = createHeartbeat(context)
  const groups = new Set<TaskGroup>()
  let started = false

  return {
    start() {
      if (started) return
      started = true
      const tasks = new TaskGroup(context.report.error)
      groups.add(tasks)
      void tasks.run(() => poll(context, registry, heartbeat, tasks))
    },

    async drain(tenantKey) {
      const errors: unknown[] = []
      const tasks = new TaskGroup((error) => errors.push(error))
      groups.add(tasks)
      void tasks.run(() => beginDrain(context, registry, heartbeat, tasks, tenantKey))
      await tasks.idle()
      groups.delete(tasks)
      if (errors.length > 0) throw errors[0]
    },

    async stop() {
      started = false
      await Promise.all([...groups].map((tasks) => tasks.stop().then(() => groups.delete(tasks))))
    },
  }
}
