import { show } from '@meterstone/core/internal'
import type { Query } from '../database/driver.js'
import { SchemaError } from '../errors.js'
import { sql } from '../sql/statement.js'
import { MIGRATIONS } from './migrations.js'
import { quoteSchema } from './name.js'

/** The schema version that this release works with. */
export const SCHEMA_VERSION: number = MIGRATIONS.length

/** Null where nothing is installed. It asks the catalog first, since an error would abort a transaction. */
export async function readVersion(query: Query, schemaName: string): Promise<number | null> {
  const found = await query(
    sql`select 1 from pg_catalog.pg_tables where schemaname = ${schemaName}::text and tablename = 'meterstone_migrations'`,
  )
  if (found.length === 0) return null
  const [row] = await query<{ version: number | null }>(
    sql`select max(version) as version from ${sql.raw(quoteSchema(schemaName))}.meterstone_migrations`,
  )
  return row?.version ?? 0
}

export async function checkSchema(query: Query, schemaName: string): Promise<void> {
  const version = await readVersion(query, schemaName)
  if (version !== SCHEMA_VERSION) throw schemaError(schemaName, version)
}

export function schemaError(schemaName: string, version: number | null): SchemaError {
  const schema = `Schema ${show(schemaName)}`
  const remedy = 'Run migrate(db), or the command "meterstone migrate"'
  if (version === null) return new SchemaError('schema_missing', `${schema} has no Meterstone tables. ${remedy}`)
  const versions = `${schema} is at version ${version}, and this release works with version ${SCHEMA_VERSION}`
  return version < SCHEMA_VERSION
    ? new SchemaError('schema_older', `${versions}, which is newer. ${remedy}`)
    : new SchemaError('schema_newer', `${versions}. A newer release migrated it: upgrade the @meterstone packages`)
}
