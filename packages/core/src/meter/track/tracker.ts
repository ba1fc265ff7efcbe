import { amountOf, stepsOf } from '../../quantity/quantity.js'
import type { Dimensions } from '../../store/details.js'
import type { Catalog } from '../catalog.js'
import type { MeterContext } from '../context.js'
import type { Feature } from '../features/features.js'
import { type DimensionOptions, dimensionsIn } from '../input/dimensions.js'
import { readValue } from '../input/value.js'
import { detailsOf, type Place } from '../place.js'
import type { UsageBuffer } from './buffer.js'
import type { Cell } from './cell.js'

/** Adds one write to the buffer, and returns the cell that it changed, if any. */
type Tracker<Tenant> = (
  tenant: Tenant,
  feature: Feature<Tenant>,
  given: unknown,
  options: DimensionOptions | undefined,
) => Cell | undefined

export function tracker<Tenant>(
  { nowMs }: MeterContext,
  catalog: Catalog<Tenant>,
  buffer: UsageBuffer,
): Tracker<Tenant> {
  function report(place: Place, aggregation: 'max' | 'latest' | 'unique', given: unknown): Cell {
    const value = aggregation === 'unique' ? readValue(place.feature, given) : undefined
    const level = value === undefined ? amountOf(given, place.feature.decimals) : undefined
    const cell = buffer.detailedCellFor(place, value ?? '', () => ({ aggregation, value }))
    cell.report(place, level)
    return cell
  }

  function detailedCell(place: Place, dimensions: Dimensions | undefined): Cell {
    // No value is empty, or has a NUL.
    let variant = ''
    for (const name of place.feature.dimensions) variant += `${dimensions?.[name] ?? ''}\0`
    for (const { start } of place.limitSpans) variant += `${start - place.span.start}\0`
    return buffer.detailedCellFor(place, variant, () => detailsOf(place, dimensions))
  }

  return (tenant, feature, given, options) => {
    const { aggregation, isPlain } = feature
    const tenantKey = catalog.uncheckedKeyOf(tenant)
    const ms = nowMs()
    const dimensions = isPlain && options === undefined ? undefined : dimensionsIn(feature, options)
    // A plain feature has one period, and is spared the objects that the others need.
    const place = isPlain ? undefined : catalog.place(feature, tenant, tenantKey, undefined, ms)
    if (aggregation !== 'sum') return report(place as Place, aggregation, given)

    const span = place ? place.span : catalog.current(tenant, tenantKey, ms)
    const steps = stepsOf(given, feature.scale)
    const amount = steps > 0 ? undefined : amountOf(given, feature.decimals)
    if (amount === 0n) return void catalog.keyOf(tenant)
    const cell = place ? detailedCell(place, dimensions) : buffer.cellFor(feature, tenantKey, span, ms)
    if (amount === undefined) cell.add(steps, span, ms)
    else cell.addAmount(amount, span, ms)
    return cell
  }
}
