import { bigint, boolean, date, integer, type PgColumnBuilderBase, PgSchema, text } from 'drizzle-orm/pg-core'
import { decimal, instant } from './columns.js'
import { type SchemaOptions, schemaOption } from './name.js'

const sequenceNumber = (name: string) => bigint(name, { mode: 'bigint' })
const tenantFeature = () => ({ tenantKey: text('tenant_key').notNull(), feature: text('feature').notNull() })
const counterKey = () => ({ ...tenantFeature(), periodStart: instant('period_start').notNull() })
const periodEnd = () => instant('period_end').notNull()

/**
 * Drizzle definitions of what a host may query and join. They are for reading: `migrate` makes the tables, and only
 * Meterstone writes to them. Columns that are its own bookkeeping are left out. Each reads a view, which keeps the
 * session's `DateStyle` from changing its values.
 *
 * @example
 * const { periodUsage } = meterstoneTables()
 * await db.select().from(periodUsage).where(eq(periodUsage.tenantKey, 'acme'))
 */
export function meterstoneTables(options: SchemaOptions = {}) {
  const schema = new PgSchema(schemaOption(options))
  const table = <Name extends string, Columns extends Record<string, PgColumnBuilderBase>>(
    name: Name,
    columns: Columns,
  ) => {
    const view = schema.table(`${name}_view` as Name, columns)
    // As `pgTableCreator` does, which takes no schema: the rows of a join go by this name.
    Object.assign(view, { [Symbol.for('drizzle:BaseName')]: name })
    return view
  }
  return {
    /** Each counter, with all that is stored for it. */
    periodUsage: schema
      .view('period_usage', { ...counterKey(), periodEnd: periodEnd(), used: decimal('used').notNull() })
      .existing(),

    /** Usage for each UTC day. */
    dailyUsage: schema
      .view('daily_usage', { ...tenantFeature(), day: date('day').notNull(), used: decimal('used').notNull() })
      .existing(),

    events: table('events', {
      ...counterKey(),
      periodEnd: periodEnd(),
      id: text('id').notNull(),
      seq: sequenceNumber('seq').notNull(),
      at: instant('at').notNull(),
      quantity: decimal('quantity').notNull(),
      corrects: text('corrects'),
      /** JSON text. */
      properties: text('properties'),
      pruned: boolean('pruned').notNull(),
    }),

    /** A hold is live until `expiresAt`. */
    holds: table('holds', {
      ...counterKey(),
      id: text('id').notNull(),
      quantity: decimal('quantity').notNull(),
      expiresAt: instant('expires_at').notNull(),
    }),

    destinations: table('destinations', {
      id: integer('id').primaryKey(),
      name: text('name').notNull(),
      mode: text('mode').notNull(),
      retiredAt: instant('retired_at'),
    }),

    items: table('items', {
      ...counterKey(),
      periodEnd: periodEnd(),
      seq: sequenceNumber('seq').primaryKey(),
      destinationId: integer('destination_id').notNull(),
      identifier: text('identifier').notNull(),
      state: text('state').notNull(),
      subjectKind: text('subject_kind').notNull(),
      subjectRef: text('subject_ref').notNull(),
      at: instant('at').notNull(),
      quantity: decimal('quantity').notNull(),
      body: text('body').notNull(),
      attempts: integer('attempts').notNull(),
      ref: text('ref'),
      reason: text('reason'),
      late: boolean('late').notNull(),
      reissued: boolean('reissued').notNull(),
      settledAt: instant('settled_at'),
    }),
  }
}
