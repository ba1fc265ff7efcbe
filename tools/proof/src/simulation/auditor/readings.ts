import type { Meter } from '@meterstone/core'
import { DIMENSIONS, type Feature, hourOf, isSummed, MODELS, TENANTS } from '../features.js'
import type { Scene } from '../scene.js'
import { MONTHS } from './counter.js'
import { type Figures, figureNames, ZONES } from './figures.js'

const DAYS = { from: '2026-01-30', to: '2026-02-03' }

/** Once all is stored, reads every figure that a meter can show, and has them checked against the ledger. */
export async function auditUsage(scene: Scene, meter: Meter): Promise<void> {
  for (const tenant of TENANTS) {
    for (const feature of scene.features) {
      const figures: Figures = new Map()
      for await (const [name, used, held = 0] of read(scene, meter, tenant, feature)) {
        scene.world.expect(held === 0, 'holds', `${tenant} ${feature}: ${name} still has ${held} held`)
        if (used !== 0) figures.set(name, used)
      }
      scene.usage.check(tenant, feature, figures)
    }
  }
}

async function* read(
  { usage }: Scene,
  meter: Meter,
  tenant: string,
  feature: Feature,
): AsyncGenerator<[name: string, used: number, held?: number | undefined]> {
  for (const timeZone of Object.keys(ZONES)) {
    const options = timeZone === 'UTC' ? DAYS : { ...DAYS, timeZone }
    for (const { day, used } of await meter.history(tenant, feature, options))
      yield [figureNames.day(timeZone, day), used]
    if (!isSummed(feature)) continue
    for (const { day, dimensions, used } of await meter.history(tenant, feature, { ...options, groupBy: DIMENSIONS })) {
      yield [figureNames.groupDay(timeZone, day, dimensions), used]
    }
  }

  for (const at of MONTHS) {
    const { used, held } = await meter.usage(tenant, feature, { at })
    yield [figureNames.total(at), used, held]
    if (!isSummed(feature)) continue
    for (const group of await meter.breakdown(tenant, feature, { at, groupBy: DIMENSIONS })) {
      yield [figureNames.group(at, group.dimensions), group.used]
    }
    for (const model of MODELS) {
      const { perModel } = (await meter.usage(tenant, feature, { at, dimensions: { model } })).limits
      yield [figureNames.perModel(at, { model }), Number(perModel?.used), perModel?.held]
    }
  }

  const entries = usage.entries.filter((entry) => entry.tenant === tenant && entry.feature === feature)
  for (const hour of new Set(isSummed(feature) ? entries.flatMap(({ instants }) => instants.map(hourOf)) : [])) {
    const { hourly } = (await meter.usage(tenant, feature, { at: new Date(hour) })).limits
    yield [figureNames.hourly(hour), Number(hourly?.used), hourly?.held]
  }
}
