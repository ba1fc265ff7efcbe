import { ConfigError } from '@meterstone/core'
import { show } from '@meterstone/core/internal'
import type { Configured } from '../destination.js'
import { includesAll } from './feature-list.js'
import type { Stored } from './stored.js'

/** How one configured destination is to be stored. `stored` is undefined for a new one. */
export interface Step {
  configured: Configured
  stored: Stored | undefined
  /** Where the features that it did not take before begin. */
  startFrom: 'beginning' | 'now'
  /** The retired destination that named it as its successor. Its features go on from where that stopped. */
  predecessor?: Stored | undefined
}

/** Matches this process's destinations to the stored ones, and refuses whatever could bill twice or strand usage. */
export function planRegistration(configured: readonly Configured[], stored: readonly Stored[]): Step[] {
  const matches = configured.map((destination) => findStored(destination, stored))
  const vanished = stored.find((known) => !known.retired && !matches.includes(known))
  const anyAttempted = stored.some((known) => known.attempted)

  return configured.map((destination, index) => {
    const known = matches[index]
    const predecessor = stored.find(({ successor }) => successor === (known ?? destination).name)
    const step: Step = {
      configured: destination,
      stored: known,
      startFrom: destination.startFrom ?? 'beginning',
      predecessor,
    }
    const option = `destinations.${destination.name}`
    if (known?.retired) return step
    if (!known && vanished) {
      throw new ConfigError(
        option,
        `is new, while ${show(vanished.name)} is no longer configured. If it is the same destination, set renamedFrom: ${show(vanished.name)}. If not, configure both, or retire the old one first`,
      )
    }
    if (known && known.mode !== destination.mode) {
      throw new ConfigError(
        `${option}.mode`,
        `cannot change from ${show(known.mode)}. Retire it and add a new destination`,
      )
    }
    const before = known ?? predecessor
    if (anyAttempted && !destination.startFrom && !includesAll(before ? before.features : [], destination.features)) {
      throw new ConfigError(
        `${option}.startFrom`,
        `is needed, because ${before ? 'its features have grown' : 'it is new'} and delivery has begun. Set 'beginning' to send all stored usage, or 'now' to leave it out`,
      )
    }
    return step
  })
}

export function changesAnything({ configured, stored }: Step): boolean {
  if (!stored) return true
  const sameFeatures =
    includesAll(stored.features, configured.features) && includesAll(configured.features, stored.features)
  return !stored.retired && (stored.name !== configured.name || !sameFeatures)
}

function findStored({ name, renamedFrom }: Configured, stored: readonly Stored[]): Stored | undefined {
  const byName = stored.find((known) => known.name === name)
  const previous = stored.find((known) => known.name === renamedFrom)
  const option = `destinations.${name}.renamedFrom`
  if (byName && previous && !previous.retired) {
    throw new ConfigError(
      option,
      `cannot merge ${show(renamedFrom)} into a destination that exists. Retire one of them`,
    )
  }
  if (!byName && previous?.retired) throw new ConfigError(option, `is ${show(renamedFrom)}, which is retired`)
  return byName ?? previous
}
