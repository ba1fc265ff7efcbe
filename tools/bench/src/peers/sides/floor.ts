import { FEATURE, type Settings, TENANTS } from '../../settings.js'
import { sum } from '../../statistics.js'
import { type Side, spin } from '../side.js'

interface Cell {
  used: number
  newestAt: number
}

/** The least that any meter could do: `Date.now()` and two `Map` look-ups. */
export function floor({ roundMs }: Settings): Side {
  const cells = new Map(TENANTS.map((tenant): [string, Cell] => [tenant, { used: 0, newestAt: Number.NaN }]))
  const features = new Map([[FEATURE, cells]])
  return {
    round: () =>
      spin(roundMs, TENANTS, (tenant) => {
        const cell = features.get(FEATURE)?.get(tenant) as Cell
        cell.used += 1
        cell.newestAt = Date.now()
      }),
    // Both fields are read here, so the compiler can drop neither write.
    totals: async () => ({ usage: sum([...cells.values()].map(({ used, newestAt }) => (newestAt > 0 ? used : 0))) }),
  }
}
