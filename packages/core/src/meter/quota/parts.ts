import { InvalidUsageError } from '../../errors.js'
import { isPlainObject } from '../../json.js'
import type { Amount } from '../../quantity/decimal.js'
import { amountOf, type Quantity } from '../../quantity/quantity.js'
import type { Dimensions } from '../../store/details.js'
import { showKind } from '../../text.js'
import { checkCallOptions } from '../input/call-options.js'
import { type GivenDimensions, readDimensions } from '../input/dimensions.js'
import type { HoldRequest } from './hold-lane.js'
import { isMissing } from './missing-usage.js'

/** All the parts of a commit go in one write. */
const MAX_PARTS = 1000

/** Some of what a hold used. Its dimensions are laid over the reservation's. */
export interface UsagePart<Dimension extends string = string> {
  quantity: Quantity
  dimensions?: GivenDimensions<Dimension> | undefined
}

/** What a hold used with one combination of dimensions. */
export interface Part {
  amount: Amount
  dimensions: Dimensions | undefined
}

/** What a hold has used, by combination. */
export type Parts = Map<string, Part>

export function partsOf(parts: Iterable<Part>, sofar: Parts = new Map()): Parts {
  for (const { amount, dimensions } of parts) {
    const id = dimensions === undefined ? '' : JSON.stringify(dimensions)
    if (sofar.size === MAX_PARTS && !sofar.has(id)) throw tooManyParts()
    sofar.set(id, { amount: amount + (sofar.get(id)?.amount ?? 0n), dimensions })
  }
  return sofar
}

/** Reads a quantity, or a list of parts. A missing figure is told to `onMissing`. If all are, nothing is declared. */
export function readParts(
  { place: { feature }, dimensions: base }: HoldRequest,
  given: unknown,
  onMissing: (figure: unknown) => void,
): Parts | undefined {
  const listed: unknown[] = Array.isArray(given) ? given : [{ quantity: given }]
  const missing: unknown[] = []
  const parts = listed.flatMap((part) => {
    if (!isPlainObject(part)) {
      throw new InvalidUsageError(
        'quantity',
        `must list parts such as { quantity: 60, dimensions }, not ${showKind(part)}`,
      )
    }
    checkCallOptions(part, ['quantity', 'dimensions'])
    const dimensions = readDimensions(feature, part.dimensions, base)
    if (!isMissing(part.quantity)) return { amount: amountOf(part.quantity, feature.decimals), dimensions }
    missing.push(part.quantity)
    return []
  })
  if (missing.length > 0) onMissing(missing[0])
  return missing.length > 0 && parts.length === 0 ? undefined : partsOf(parts)
}

/** What `declared` has beyond `counted`: part by part, but never more than the difference of their totals. */
export function beyond(declared: Parts, counted: Parts): Part[] {
  let left = totalOf(declared) - totalOf(counted)
  return [...declared].flatMap(([id, { amount, dimensions }]) => {
    const more = amount - (counted.get(id)?.amount ?? 0n)
    const taken = more < left ? more : left
    if (taken <= 0n) return []
    left -= taken
    return { amount: taken, dimensions }
  })
}

function totalOf(parts: Parts): Amount {
  let total = 0n
  for (const { amount } of parts.values()) total += amount
  return total
}

function tooManyParts(): InvalidUsageError {
  return new InvalidUsageError(
    'dimensions',
    `must make at most ${MAX_PARTS} combinations in one hold. Use track() for more`,
  )
}
