import type { Dimensions } from '@meterstone/core'
import { DIMENSIONS, type Feature, hourOf, isSummed } from '../features.js'
import { groupOf, monthOf, sum } from './counter.js'

/** Each zone's offset in winter. A day in the Azores ends in the middle of a run, after all that `prune` rolls up. */
export const ZONES = { UTC: 0, 'Atlantic/Azores': -3_600_000 } as const

/** A quantity, a level or the number of a user, at its instant. */
export interface Write {
  atMs: number
  amount: number
  dimensions?: Dimensions | undefined
}

/** All that can be read of a tenant's feature, without zeros. A figure's name begins with its kind. */
export type Figures = Map<string, number>

export const figureNames = {
  total: (instant: Date | number): string => `total ${monthOf(instant)}`,
  group: (instant: Date | number, dimensions?: Dimensions): string =>
    `group ${monthOf(instant)} ${groupOf(dimensions, DIMENSIONS)}`,
  day: (zone: string, day: string): string => `day ${day} in ${zone}`,
  groupDay: (zone: string, day: string, dimensions?: Dimensions): string =>
    `day ${day} in ${zone} ${groupOf(dimensions, DIMENSIONS)}`,
  hourly: (ms: number): string => `limit hourly ${new Date(hourOf(ms)).toISOString()}`,
  perModel: (instant: Date | number, dimensions?: Dimensions): string =>
    `limit perModel ${monthOf(instant)} ${groupOf(dimensions, ['model'])}`,
}

/** The names of the figures that a write counts toward. */
export function placesOf(feature: Feature, { atMs, dimensions }: Omit<Write, 'amount'>): string[] {
  const { total, group, day, groupDay, hourly, perModel } = figureNames
  const days = Object.entries(ZONES).map(
    ([zone, offsetMs]) => [zone, new Date(atMs + offsetMs).toISOString().slice(0, 10)] as const,
  )
  const places = [total(atMs), ...days.map((each) => day(...each))]
  if (!isSummed(feature)) return places
  const groupDays = days.map((each) => groupDay(...each, dimensions))
  return [...places, group(atMs, dimensions), ...groupDays, hourly(atMs), perModel(atMs, dimensions)]
}

/** What the meter should show for these writes, worked out the slow and plain way. */
export function figuresOf(feature: Feature, writes: readonly Write[]): Figures {
  const byPlace = new Map<string, Write[]>()
  for (const write of feature === 'unique' ? firstInMonth(writes) : writes) {
    for (const place of placesOf(feature, write)) byPlace.set(place, [...(byPlace.get(place) ?? []), write])
  }
  const figures = [...byPlace].map(([place, its]) => [place, usedOf(feature, its)] as const)
  return new Map(figures.filter(([, used]) => used !== 0))
}

export function usedOf(feature: Feature, writes: readonly Write[]): number {
  if (feature === 'unique') return firstInMonth(writes).length
  if (isSummed(feature)) return sum(writes.map(({ amount }) => amount))
  const lastMs = Math.max(...writes.map(({ atMs }) => atMs))
  const levels = feature === 'max' ? writes : writes.filter(({ atMs }) => atMs === lastMs)
  return Math.max(0, ...levels.map(({ amount }) => amount))
}

function firstInMonth(writes: readonly Write[]): Write[] {
  const latestFirst = writes.toSorted((a, b) => b.atMs - a.atMs)
  return [...new Map(latestFirst.map((write) => [`${monthOf(write.atMs)} ${write.amount}`, write])).values()]
}
