import { ConfigError } from '@meterstone/core'
import { createJournal } from '@meterstone/exporter-kit'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { type Configured, readDestinations } from '../destination.js'
import { changesAnything, planRegistration, type Step } from './plan.js'
import type { Stored } from './stored.js'

const names = fc.constantFrom('a', 'b', 'c')
const mode = fc.constantFrom('windows', 'windows', 'windows', 'events')
const features = fc.option(fc.subarray(['x', 'y'], { minLength: 1 }), { freq: 3 })
const stores: fc.Arbitrary<Stored[]> = fc
  .uniqueArray(fc.record({ name: names, mode, features, attempted: fc.boolean(), retired: fc.boolean() }), {
    selector: ({ name }) => name,
  })
  .map((rows) => rows.map((row, id) => ({ ...row, id, followed: row.features, failing: null, pausedUntil: null })))
const destinations = fc.record(
  {
    exporter: fc.constant(createJournal()),
    mode,
    features: features.map((list) => list ?? undefined),
    startFrom: fc.constantFrom('now', 'beginning'),
    renamedFrom: names,
  },
  { requiredKeys: ['exporter', 'mode'] },
)

/** Checks every plan that is not refused. */
function forAllPlans(check: (steps: Step[], stored: Stored[], configured: Configured[]) => void) {
  const property = fc.property(fc.dictionary(names, destinations, { maxKeys: 2 }), stores, (options, stored) => {
    try {
      const configured = readDestinations(options)
      check(planRegistration(configured, stored), stored, configured)
    } catch (error) {
      fc.pre(!(error instanceof ConfigError))
      throw error
    }
  })
  fc.assert(property, { numRuns: 1500 })
}

describe('a plan that is not refused', () => {
  it('gives no stored destination two owners, or another mode', () =>
    forAllPlans((steps) => {
      const live = steps.filter((step) => step.stored && !step.stored.retired)
      expect(new Set(live.map((step) => step.stored)).size).toBe(live.length)
      expect(live.map((step) => step.configured.mode)).toEqual(live.map((step) => step.stored?.mode))
    }))

  it('adds no name while a live one goes missing', () =>
    forAllPlans((steps, stored) => {
      if (steps.every((step) => step.stored)) return
      expect(steps.map((step) => step.stored)).toEqual(expect.arrayContaining(stored.filter(({ retired }) => !retired)))
    }))

  it('takes on no feature without startFrom once anything was attempted', () =>
    forAllPlans((steps, stored) => {
      if (!stored.some(({ attempted }) => attempted)) return
      const takes = (list: readonly string[] | null) => list ?? ['x', 'y', 'any other']
      for (const { configured, stored: known } of steps) {
        if (configured.startFrom || known?.retired) continue
        expect(known ? takes(known.features) : []).toEqual(expect.arrayContaining([...takes(configured.features)]))
      }
    }))

  it('changes nothing the second time', () =>
    forAllPlans((steps, stored, configured) => {
      const changed = steps.filter(changesAnything)
      const untouched = stored.filter((known) => !changed.some((step) => step.stored === known))
      const written = changed.map(({ configured: { name, mode, features } }, n) => ({
        ...{ id: 10 + n, name, mode, features, followed: features },
        ...{ attempted: true, retired: false, failing: null, pausedUntil: null },
      }))
      expect(() => planRegistration(configured, [...untouched, ...written])).not.toThrow()
      expect(planRegistration(configured, [...untouched, ...written]).filter(changesAnything)).toEqual([])
    }))
})
