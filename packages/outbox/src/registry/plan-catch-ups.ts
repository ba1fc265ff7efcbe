import type { NewCatchUp } from './catch-ups.js'
import { among, type FeatureList, isEmpty, union, without } from './feature-list.js'
import type { Step } from './plan.js'
import type { Stored } from './stored.js'

/** What becomes of the stored usage of the features that a destination gains, and its `skippedOnce` afterwards. */
export function planCatchUps(
  before: Pick<Stored, 'id' | 'features' | 'followed' | 'skippedOnce'>,
  { configured: { mode, features }, startFrom, predecessor }: Step,
): { catchUps: NewCatchUp[]; skippedOnce: FeatureList } {
  const gained = without({ only: features, except: [] }, before.features)
  const catchUps: NewCatchUp[] = []
  let { skippedOnce } = before

  let rest = gained
  if (predecessor) {
    const inherited = among(gained, predecessor.features)
    catchUps.push({ kind: 'hand_over', features: inherited, itemsOf: predecessor.id })
    skippedOnce = inherited.only
    rest = without(gained, predecessor.features)
  }

  if (startFrom === 'now' && !isEmpty(rest)) {
    // An older release that starts during a deploy drops the feature, and the newer one then says 'now' again.
    const skipped = without(rest, before.skippedOnce)
    catchUps.push(
      { kind: 'skip', features: without(skipped, before.followed) },
      { kind: 'skip', features: among(skipped, before.followed), itemsOf: before.id },
      { kind: 'queue', features: among(rest, before.skippedOnce) },
    )
    skippedOnce = union(skippedOnce, features)
  } else {
    // The events of a feature that was followed once are still queued.
    if (mode === 'events') catchUps.push({ kind: 'replay', features: without(rest, before.followed) })
    catchUps.push({ kind: 'queue', features: rest })
  }
  return { catchUps: catchUps.filter((catchUp) => !isEmpty(catchUp.features)), skippedOnce }
}
