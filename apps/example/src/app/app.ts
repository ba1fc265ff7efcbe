// Step 7. All of it, on the database that you already have.
import type { Outbox } from '@meterstone/outbox'
import { type DrizzleDb, migrate, postgresStore } from '@meterstone/postgres'
import { Hono } from 'hono'
import type { Examplepay } from './adapter.js'
import { createApi } from './api.js'
import { type ApiMeter, createApiMeter } from './meter.js'
import type { Model } from './model.js'
import { createBillingOutbox } from './outbox.js'
import type { Customers } from './plans.js'

export interface AppOptions {
  db: DrizzleDb
  /** `meterstone` by default. */
  schema?: string
  customers: Customers
  model: Model
  provider: Examplepay
}

/** Serve `routes` and call `outbox.start()`. To end, stop serving and then call `close()`. */
export interface App {
  routes: Hono
  meter: ApiMeter
  outbox: Outbox
  close(): Promise<void>
}

export async function createApp({ db, schema, customers, model, provider }: AppOptions): Promise<App> {
  await migrate(db, { schema })
  const store = postgresStore(db, { schema })
  const meter = createApiMeter(store)
  const outbox = createBillingOutbox(store, customers, provider)

  return {
    routes: new Hono().route('/v1', createApi(meter, customers, model)),
    meter,
    outbox,
    // What is stored and not yet delivered is safe: the next worker takes it from there.
    close: () => meter.close().finally(() => outbox.stop()),
  }
}
