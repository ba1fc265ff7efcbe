import { periodContaining } from '@meterstone/core'
import fc from 'fast-check'

/** The bounds around an instant, with whole minutes written short. */
export function boundsAt(source, instant, tenant = 'acme') {
  const { start, end } = periodContaining(source, tenant, new Date(instant))
  return [start, end].map((bound) => bound.toISOString().replace(':00.000Z', 'Z'))
}

/** Zones that skip or repeat a whole day, change at or across midnight, or move by odd amounts. */
export const AWKWARD_ZONES = [
  'Pacific/Apia',
  'Pacific/Kwajalein',
  'America/Juneau',
  'America/Sao_Paulo',
  'America/Havana',
  'America/St_Johns',
  'America/Toronto',
  'Australia/Lord_Howe',
  'Africa/Casablanca',
  'Africa/Monrovia',
  'Antarctica/Troll',
  'Europe/Berlin',
  'UTC',
  '+05:30',
]

export const anyUnit = fc.constantFrom('day', 'week', 'month', 'year')

export const anyZone = fc.oneof(
  fc.constantFrom(...AWKWARD_ZONES),
  fc.constantFrom(...Intl.supportedValuesOf('timeZone')),
)

export const anyInstant = fc.oneof(
  fc.integer({ min: Date.parse('1990-01-01'), max: Date.parse('2040-01-01') }),
  fc.integer({ min: -8e15, max: 8e15 }),
)
