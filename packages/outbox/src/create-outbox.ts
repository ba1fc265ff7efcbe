import { createContext } from './context.js'
import { readDestinations } from './destination.js'
import { createDesk } from './operator/desk.js'
import { destinations } from './operator/destinations.js'
import { item, list } from './operator/list.js'
import { markRejected } from './operator/mark-rejected.js'
import { prune } from './operator/prune.js'
import { reconcile } from './operator/reconcile.js'
import { resolve } from './operator/resolve.js'
import { retire } from './operator/retire.js'
import { status } from './operator/status.js'
import type { OutboxOptions } from './options.js'
import type { Outbox } from './outbox.js'
import { createRegistry } from './registry/registry.js'
import { createWorker } from './worker/worker.js'

/**
 * Makes an outbox. It does no I/O until it is used, and stores its destinations then.
 *
 * @example
 * const outbox = createOutbox({ store: postgresStore(db), destinations: { billing: { exporter } } })
 * outbox.start()
 */
export function createOutbox(options: OutboxOptions): Outbox {
  const context = createContext(options)
  const configured = readDestinations(options.destinations)
  const registry = createRegistry(context, configured)
  const desk = createDesk(context, registry, configured)
  return {
    clock: context.clock,
    store: options.store,
    ...createWorker(context, registry),
    status: () => status(desk),
    destinations: () => destinations(desk),
    list: (options) => list(desk, options),
    item: (id) => item(desk, id),
    resolve: (ids, action, options) => resolve(desk, ids, action, options),
    markRejected: (options) => markRejected(desk, options),
    reconcile: (options) => reconcile(desk, options),
    retire: (name, options) => retire(desk, name, options),
    prune: (options) => prune(desk, options),
  }
}
