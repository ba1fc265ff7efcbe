import { readFileSync } from 'node:fs'
import { calendarMonth, daily, periodContaining, weekly } from '@meterstone/core'
import { expect, test } from 'vitest'
import { anchored, zonedCalendar } from './index.js'

// Computed with Python's zoneinfo.
const { groups } = JSON.parse(readFileSync(new URL('./period-vectors.json', import.meta.url), 'utf8'))
const sources = { anchored, calendarMonth, daily, weekly, zonedCalendar }

test.each(groups)('$source $options gives the bounds computed elsewhere', ({ source, options, cases }) => {
  const made = sources[source](options.anchor ? { ...options, anchor: new Date(options.anchor) } : options)
  for (const [instant, start, end] of [...cases, ...cases.toReversed()]) {
    expect(periodContaining(made, 'acme', new Date(instant))).toMatchObject({
      start: new Date(start),
      end: new Date(end),
    })
  }
})
