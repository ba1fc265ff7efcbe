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
  const waiting = new Set<string>()
  let storing: Promise<void> | undefined

  async function store(): Promise<void> {
    const names = [...waiting]
    await query(sql`
      insert into ${s}.features (name) select name from unnest(${list('text', names)}) as name order by name collate "C"
      on conflict do nothing`)
    for (const name of names) waiting.delete(name)
  }

  function stored(): Promise<void> {
    storing ??= store().finally(() => {
      storing = undefined
    })
    return storing
  }

  return {
    add(names) {
      for (const name of names) waiting.add(name)
    },
    before: (write) => (waiting.size === 0 ? write() : stored().then(write)),
    beside() {
      if (waiting.size > 0) stored().catch(() => {})
    },
  }
}
