import { amountOf, stepsOf } from '../../quantity/quantity.js'
import type { Dimensions } from '../../store/details.js'
import type { Catalog } from '../catalog.js'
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

export function tracker<Tenant>(catalog: Catalog<Tenant>, buffer: UsageBuffer): Tracker<Tenant> {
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
    const place = catalog.place(feature, tenant, catalog.uncheckedKeyOf(tenant))
    const { tenantKey, span, at } = place
    const dimensions = dimensionsIn(feature, options)
    if (feature.aggregation !== 'sum') return report(place, feature.aggregation, given)
    const steps = stepsOf(given, feature.scale)
    const amount = steps > 0 ? undefined : amountOf(given, feature.decimals)
    if (amount === 0n) return void catalog.keyOf(tenant)
    const cell = feature.isPlain ? buffer.cellFor(feature, tenantKey, span, at) : detailedCell(place, dimensions)
    if (amount === undefined) cell.add(steps, span, at)
    else cell.addAmount(amount, span, at)
    return cell
  }
}
