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

  const resumed = among(gained, before.followed)
  let added = without(gained, before.followed)
  if (predecessor) {
    // It may have received some of a feature that it no longer listed, which 'beginning' must not send again.
    const itsFeatures = startFrom === 'now' ? predecessor.features : predecessor.followed
    const inherited = among(added, itsFeatures)
    catchUps.push({ kind: 'hand_over', features: inherited, itemsOf: predecessor.id })
    if (!isEmpty(inherited)) skippedOnce = union(skippedOnce, inherited.only)
    added = without(added, itsFeatures)
  }

  if (startFrom === 'now' && !(isEmpty(added) && isEmpty(resumed))) {
    // An older release that starts during a deploy drops the feature, and the newer one then says 'now' again.
    catchUps.push(
      { kind: 'skip', features: added },
      { kind: 'skip', features: without(resumed, before.skippedOnce), itemsOf: before.id },
      { kind: 'queue', features: among(resumed, before.skippedOnce) },
    )
    skippedOnce = union(skippedOnce, features)
  } else {
    // The events of a feature that was followed once are still queued.
    if (mode === 'events') catchUps.push({ kind: 'replay', features: added })
    catchUps.push({ kind: 'queue', features: added }, { kind: 'queue', features: resumed })
  }
  return { catchUps: catchUps.filter((catchUp) => !isEmpty(catchUp.features)), skippedOnce }
}
