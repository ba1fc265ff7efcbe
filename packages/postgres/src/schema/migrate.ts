import { ConfigError } from '@meterstone/core'
import { numberOption } from '@meterstone/core/internal'
import type { Driver } from '../database/driver.js'
import { sql } from '../sql/statement.js'
import { type Migration, withMigrationLock } from './migration-lock.js'
import { statementsAfter } from './migrations.js'
import { quoteSchema, type SchemaOptions, schemaOption } from './name.js'
import { checkAccepted, readVersions, SCHEMA_VERSION } from './version.js'

/** The schema's versions before and after a migration. An empty database is at 0. */
export interface Migrated {
  from: number
  to: number
}

export async function migrateOn(driver: Driver, options: SchemaOptions): Promise<Migrated> {
  const schemaName = schemaOption(options)
  const from = await withMigrationLock(driver, schemaName, (migration) => migrateIn(migration, schemaName))
  return { from, to: Math.max(from, SCHEMA_VERSION) }
}

/**
 * What `migrate` would run on a schema at version `from`, for your own migration tool. Run it in one transaction.
 *
 * @example
 * writeFileSync('migrations/meterstone.sql', migrationSql())
 */
export function migrationSql(options: SchemaOptions & { from?: number } = {}): string {
  const schemaName = schemaOption(options, ['from'])
  const from = numberOption('from', options.from ?? 0, { min: 0, max: SCHEMA_VERSION, whole: true })
  return [createSchema(schemaName), ...statementsAfter(from, schemaName)]
    .map((statement) => `${statement};\n`)
    .join('\n')
}

async function migrateIn({ query, takeLong }: Migration, schemaName: string): Promise<number> {
  const versions = await readVersions(query, schemaName)
  if (versions) checkAccepted(schemaName, versions)
  const from = versions?.version ?? 0
  if (from >= SCHEMA_VERSION) return from

  const [database] = await query<{ encoding: string; prepared: boolean }>(sql`
    select current_setting('server_encoding') as encoding,
      exists (select from pg_catalog.pg_namespace where nspname = ${schemaName}::text) as prepared`)
  if (database?.encoding !== 'UTF8' && database?.encoding !== 'SQL_ASCII') {
    throw new ConfigError('db', `must be a UTF8 database, to hold any tenant key, not ${database?.encoding}`)
  }
  // Even `if not exists` needs a right that the owner of a prepared schema may lack.
  if (!database.prepared) await query(sql.raw(createSchema(schemaName)))
  const apply = async (): Promise<void> => {
    for (const statement of statementsAfter(from, schemaName)) await query(sql.raw(statement))
  }
  await (from === 0 ? apply() : takeLong(apply))
  return from
}

function createSchema(schemaName: string): string {
  return `create schema if not exists ${quoteSchema(schemaName)}`
}
