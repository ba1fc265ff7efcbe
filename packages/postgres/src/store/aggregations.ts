import type { Aggregation, Increment } from '@meterstone/core'
import { aggregationChangedError, aggregationOf } from '@meterstone/core/internal'
import type { Database } from '../database/database.js'
import { list } from '../sql/arrays.js'
import { table } from '../sql/batch.js'
import { sql } from '../sql/statement.js'

export type Write = Pick<Increment, 'feature' | 'quantity' | 'aggregation'>
type Fixed = { name: string; aggregation: Aggregation | null }

/**
 * Holds each feature to the aggregation of its first write. That never changes, so the database is asked once. The function
 * that this returns gives undefined if all is known to be well, and otherwise a promise that rejects if it is not.
 */
export function aggregationGuard({
  query,
  queryIn,
  schema: s,
}: Database): (writes: readonly Write[], tx?: unknown) => Promise<void> | undefined {
  const known = new Map<string, Aggregation>()

  const fix = (features: [string, Aggregation][]): Promise<Fixed[]> => {
    const given = table('given', features, {
      name: ['text', ([name]) => name],
      aggregation: ['text', ([, its]) => its],
    })
    return query(sql`
      insert into ${s}.features as f (name, aggregation) select name, aggregation from ${given} order by name
      on conflict (name) do update set aggregation = coalesce(f.aggregation, excluded.aggregation)
      returning name, aggregation`)
  }

  /** A host's transaction must neither wait for the pool nor keep a feature's row locked, so it only looks. */
  async function lookIn(tx: unknown, features: [string, Aggregation][]): Promise<Fixed[]> {
    const names = list(
      'text',
      features.map(([name]) => name),
    )
    const fixed = await queryIn<Fixed>(tx, sql`select name, aggregation from ${s}.features where name = any(${names})`)
    if (fixed.filter(({ aggregation }) => aggregation !== null).length < features.length) fix(features).catch(() => {})
    return fixed
  }

  async function check(writes: readonly Write[], tx: unknown): Promise<void> {
    const features = [...new Map(writes.map((write) => [write.feature, aggregationOf(write) as Aggregation]))]
    for (const { name, aggregation } of await (tx === undefined ? fix(features) : lookIn(tx, features))) {
      if (aggregation === null) known.delete(name)
      else known.set(name, aggregation)
    }
    for (const write of writes) {
      const [stored, given] = [known.get(write.feature), aggregationOf(write) as Aggregation]
      if (stored !== undefined && stored !== given) throw aggregationChangedError(write.feature, stored, given)
    }
  }

  const isInDoubt = (write: Write): boolean => {
    const given = aggregationOf(write)
    return given !== undefined && known.get(write.feature) !== given
  }
  return (writes, tx) => (writes.some(isInDoubt) ? check(writes.filter(isInDoubt), tx) : undefined)
}
