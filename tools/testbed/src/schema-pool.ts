import type { TestDb } from './database.js'

/** Lends a migrated schema until the work that it hands to `whenDone` has run. */
export type LendSchema = (whenDone: (giveBack: () => void) => void) => Promise<string>

/**
 * Migrated schemas in one database. One that is given back is reset to how `migrate` left it, which takes a few
 * milliseconds where migrating takes a hundred. If a test changed its tables or routines, it is not lent again.
 *
 * @example
 * const lend = schemaPool(db, (schema) => migrate(db, { schema }))
 * const schema = await lend(onTestFinished)
 */
export function schemaPool(db: TestDb, migrate: (schema: string) => Promise<unknown>): LendSchema {
  const idle: string[] = []
  let made = 0

  async function reset(schema: string): Promise<boolean> {
    const result = (await db.execute(`select reset_${schema}() as done`)) as Reset[] | { rows: Reset[] }
    return (Array.isArray(result) ? result : result.rows)[0]?.done === true
  }

  async function take(): Promise<string> {
    const used = idle.pop()
    if (used && (await reset(used))) return used
    const schema = `lent_${++made}`
    await migrate(schema)
    await db.execute(defineReset(schema))
    return schema
  }

  return async (whenDone) => {
    const schema = await take()
    whenDone(() => void idle.push(schema))
    return schema
  }
}

interface Reset {
  done: boolean
}

/** Changes whenever a table, routine, trigger or constraint of the schema does. */
function definitionOf(schema: string): string {
  return `select md5(string_agg(version, ' ' order by version)) from (
    select xmin::text from pg_class where relnamespace = '${schema}'::regnamespace
    union all select xmin::text from pg_proc where pronamespace = '${schema}'::regnamespace
    union all select xmin::text from pg_constraint where connamespace = '${schema}'::regnamespace
    union all select t.xmin::text from pg_trigger t join pg_class c on c.oid = tgrelid
      where relnamespace = '${schema}'::regnamespace
    union all select a.xmin::text from pg_class c join pg_attribute a on c.oid = attrelid
      where relnamespace = '${schema}'::regnamespace
  ) as objects (version)`
}

/** Writes a function that puts back the rows and sequences as they are now. The catalog says which there are. */
function defineReset(schema: string): string {
  return `do $define$
    declare
      relation record;
      state record;
      steps text := '';
    begin
      for relation in
        select oid::regclass as name, relkind, (
          select string_agg(quote_ident(attname), ', ') from pg_attribute
          where attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = ''
        ) as columns
        from pg_class c where relnamespace = '${schema}'::regnamespace and relkind in ('r', 'S')
      loop
        if relation.relkind = 'S' then
          execute format('select last_value, is_called from %s', relation.name) into state;
          steps := steps || format('perform setval(%L, %s, %L);', relation.name, state.last_value, state.is_called);
        else
          execute format('select array_agg(t)::text as seeds from %s t', relation.name) into state;
          steps := steps || format(
            'delete from %1$s; insert into %1$s (%2$s) overriding system value select %2$s from unnest(%3$L::%1$s[]);',
            relation.name, relation.columns, state.seeds);
        end if;
      end loop;
      -- As a replica it fires no trigger and checks no foreign key, so the order of the tables does not matter.
      execute format(
        'create function reset_${schema}() returns boolean language plpgsql set session_replication_role = replica as %L',
        format('begin if (%s) <> %L then return false; end if; %s return true; end',
          $query$${definitionOf(schema)}$query$, (${definitionOf(schema)}), steps));
    end $define$`
}
