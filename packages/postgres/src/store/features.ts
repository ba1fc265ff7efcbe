import type { Database } from '../database/database.js'
import { list } from '../sql/arrays.js'
import { sql } from '../sql/statement.js'

/** The features that meters have declared to a store, on their way to the database. */
export interface FeatureDeclarations {
  add(names: readonly string[]): void
  /** Runs `write` once they are stored, which costs a round trip only the first time. */
  before<Result>(write: () => Promise<Result>): Promise<Result>
  /** For a write in a host's transaction, which must not wait for the pool. */
  beside(): void
}

export function featureDeclarations({ query, schema: s }: Database): FeatureDeclarations {
  /** The features of each meter, as JSON, so that meters which are alike make one entry. */
  const waiting = new Set<string>()
  let storing: Promise<void> | undefined

  async function store(): Promise<void> {
    for (const names of waiting) {
      await query(sql`
        insert into ${s}.features (name, declared_with)
        select name, names from (select ${list('text', JSON.parse(names))}) as meter (names), unnest(names) as name
        where names is distinct from (select declared_with from ${s}.features known where known.name = name.name)
        order by name collate "C"
        on conflict (name) do update set declared_with = excluded.declared_with`)
      waiting.delete(names)
    }
  }

  function stored(): Promise<void> {
    storing ??= store().finally(() => {
      storing = undefined
    })
    return storing
  }

  return {
    add: (names) => void waiting.add(JSON.stringify(names.toSorted())),
    before: (write) => (waiting.size === 0 ? write() : stored().then(write)),
    beside() {
      if (waiting.size > 0) stored().catch(() => {})
    },
  }
}
