// An ES module only: TypeScript takes the types of a CommonJS host's Drizzle for those of another library.
import { meterstoneTables } from '@meterstone/postgres'
import { eq, gte } from 'drizzle-orm'
import { drizzle } from 'drizzle-orm/postgres-js'
import postgres from 'postgres'

const db = drizzle({ client: postgres(process.env.DATABASE_URL as string, { connection: { DateStyle: 'German' } }) })
const { events, periodUsage } = meterstoneTables()
const [row] = await db
  .select()
  .from(events)
  .innerJoin(periodUsage, eq(periodUsage.periodStart, events.periodStart))
  .where(gte(events.at, new Date(0)))

const event: { quantity: string; at: Date; seq: bigint; corrects: string | null } = row.events
// @ts-expect-error It may be null.
const corrects: string = row.events.corrects
console.log(event.quantity, row.period_usage.used.trim(), event.at.getTime() > 0, corrects)
await db.$client.end()
