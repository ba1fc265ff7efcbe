import { list, type SQL, sql } from '@meterstone/postgres/internal'

/** The features that a destination takes. Null is all of them. */
export type FeatureList = readonly string[] | null

export function includesAll(outer: FeatureList, inner: FeatureList): boolean {
  return outer === null || (inner?.every((feature) => outer.includes(feature)) ?? false)
}

export function union(a: FeatureList, b: FeatureList): FeatureList {
  return a && b && [...new Set([...a, ...b])]
}

/** Whether the column `feature` is in a list, given as a value or as the name of a column. */
export function listed(features: FeatureList | string, feature = 'feature'): SQL {
  if (features === null) return sql`true`
  const array = typeof features === 'string' ? sql.raw(features) : list('text', features)
  return sql`coalesce(${sql.raw(feature)} = any(${array}), true)`
}
