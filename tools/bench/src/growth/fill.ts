import { withClient } from '../database.js'

/** How to drop each of a table's indexes, and how to make it again. */
const INDEXES = `
  select coalesce('alter table ' || $1::regclass || ' drop constraint ' || conname, 'drop index ' || indexrelid::regclass) as drop,
    coalesce('alter table ' || $1::regclass || ' add constraint ' || conname || ' ' || pg_get_constraintdef(c.oid),
      pg_get_indexdef(indexrelid)) as make
  from pg_index left join pg_constraint c on conindid = indexrelid where indrelid = $1::regclass order by indexrelid`

/** Building an index counts its table's rows for the planner. This puts back what the migration left. */
const FORGET_SIZES = `
  update pg_class set reltuples = case relkind when 'r' then -1 else 0 end, relpages = case relkind when 'r' then 0 else 1 end
  where oid = $1::regclass or oid in (select indexrelid from pg_index where indrelid = $1::regclass)`

/** Runs a table's inserts without its indexes, which are far quicker to build afterwards. It leaves no statistics. */
export function fill(url: string, table: string, inserts: readonly string[]): Promise<void> {
  return withClient(url, async (client) => {
    await client.query(`set synchronous_commit = off; set jit = off; set maintenance_work_mem = '512MB'`)
    const { rows: indexes } = await client.query<{ drop: string; make: string }>(INDEXES, [table])
    for (const statement of [...indexes.map(({ drop }) => drop), ...inserts, ...indexes.map(({ make }) => make)]) {
      await client.query(statement)
    }
    await client.query(FORGET_SIZES, [table])
  })
}
