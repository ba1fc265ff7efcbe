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

/** The features in `only` that are not in `except`. Unlike a list, it can be all but some. */
export interface FeatureSet {
  only: FeatureList
  except: readonly string[]
}

export function without({ only, except }: FeatureSet, features: FeatureList): FeatureSet {
  return features ? { only, except: [...except, ...features] } : { only: [], except }
}

export function among({ only, except }: FeatureSet, features: FeatureList): FeatureSet {
  return { only: only?.filter((feature) => includesAll(features, [feature])) ?? features, except }
}

export function isEmpty({ only, except }: FeatureSet): boolean {
  return includesAll(except, only)
}

/** Whether the column `feature` is in the set. */
export function inSet({ only, except }: FeatureSet): SQL {
  return sql`(${listed(only)} and not ${listed(except)})`
}
