import { PgSchema } from 'drizzle-orm/pg-core'
import { type Builders, buildersOf, type Shape } from './columns.js'
import { type SchemaOptions, schemaOption } from './name.js'

const TENANT_FEATURE = { tenantKey: 'text', feature: 'text' } as const
const COUNTER = { ...TENANT_FEATURE, periodStart: 'instant' } as const
const PERIOD = { ...COUNTER, periodEnd: 'instant' } as const

const PERIOD_USAGE = { ...PERIOD, used: 'decimal' } as const
const DAILY_USAGE = { ...TENANT_FEATURE, day: 'day', used: 'decimal' } as const
const HOLDS = { ...COUNTER, id: 'text', quantity: 'decimal', expiresAt: 'instant' } as const
const DESTINATIONS = { id: 'integer', name: 'text', mode: 'text', retiredAt: 'instant?' } as const
const EVENTS = {
  ...PERIOD,
  id: 'text',
  seq: 'bigint',
  at: 'instant',
  quantity: 'decimal',
  corrects: 'text?',
  properties: 'text?',
  pruned: 'boolean',
  dimensions: 'text?',
  value: 'text?',
} as const
const ITEMS = {
  ...PERIOD,
  seq: 'bigint',
  destinationId: 'integer',
  identifier: 'text',
  state: 'text',
  subjectKind: 'text',
  subjectRef: 'text',
  at: 'instant',
  quantity: 'decimal',
  body: 'text',
  attempts: 'integer',
  ref: 'text?',
  reason: 'text?',
  late: 'boolean',
  reissued: 'boolean',
  settledAt: 'instant?',
  dimensions: 'text?',
} as const

// Written as what Drizzle's functions return, so that the host's version works them out. Its types differ in 0.45 and 1.0.
declare const anySchema: PgSchema
type Table<Name extends string, Of extends Shape> = ReturnType<typeof anySchema.table<Name, Builders<Of>>>
type View<Name extends string, Of extends Shape> = ReturnType<
  ReturnType<typeof anySchema.view<Name, Builders<Of>>>['existing']
>

interface Tables {
  /** Each counter, with all that is stored for it. */
  periodUsage: View<'period_usage', typeof PERIOD_USAGE>
  /** Usage for each UTC day. */
  dailyUsage: View<'daily_usage', typeof DAILY_USAGE>
  /** `properties` and `dimensions` are JSON text. */
  events: Table<'events', typeof EVENTS>
  /** A hold is live until `expiresAt`. */
  holds: Table<'holds', typeof HOLDS>
  destinations: Table<'destinations', typeof DESTINATIONS>
  items: Table<'items', typeof ITEMS>
}

/**
 * Drizzle definitions of what a host may query and join. They are for reading: `migrate` makes the tables, and only
 * Meterstone writes to them. Columns that are its own bookkeeping are left out. Each reads a view, which keeps the
 * session's `DateStyle` from changing its values.
 *
 * @example
 * const { periodUsage } = meterstoneTables()
 * await db.select().from(periodUsage).where(eq(periodUsage.tenantKey, 'acme'))
 */
export function meterstoneTables(options: SchemaOptions = {}): Tables {
  const schema = new PgSchema(schemaOption(options))
  const view = (name: string, shape: Shape): never => schema.view(name, buildersOf(shape)).existing() as never
  // As `pgTableCreator` does, which takes no schema: the rows of a join go by the base name.
  const table = (name: string, shape: Shape): never =>
    Object.assign(schema.table(`${name}_view`, buildersOf(shape)), { [Symbol.for('drizzle:BaseName')]: name }) as never
  return {
    periodUsage: view('period_usage', PERIOD_USAGE),
    dailyUsage: view('daily_usage', DAILY_USAGE),
    events: table('events', EVENTS),
    holds: table('holds', HOLDS),
    destinations: table('destinations', DESTINATIONS),
    items: table('items', ITEMS),
  }
}
