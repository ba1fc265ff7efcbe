import type { Store } from '@meterstone/core'
import { correct, days, record, tally, used } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { event, FEBRUARY, JANUARY, MID_JANUARY, newCounter, RACERS, race } from '../sample.js'

const period = { start: JANUARY, end: FEBRUARY, source: 'calendar' }
const RECORDED = { status: 'recorded', period }
const UNKNOWN = { status: 'unknown' }

function exists(quantity: string, corrects: string | null): unknown {
  return { status: 'exists', event: { quantity, at: MID_JANUARY, period, corrects } }
}

/** A correction is an event of its own, which takes back no more than its original held. */
export async function corrections(store: Store): Promise<void> {
  const counter = newCounter()
  const takeBack = (id: string, of: string, quantity: string) => correct(store, counter, { id, of, quantity })
  await record(store, event(counter, 'a', '10'), event(counter, 'b', '100', { at: Date.parse('2026-01-20') }))

  expectAnswer(await takeBack('c1', 'a', '2.5'), RECORDED, "A correction is recorded in its original's period")
  expectAnswer(await takeBack('c1', 'a', '2.5'), exists('-2.5', 'a'), 'A repeat is answered with the stored correction')
  expectAnswer(await used(store, counter), '107.5', 'A correction counts once')
  expectAnswer(
    await days(store, counter),
    { '2026-01-15': '7.5', '2026-01-20': '100' },
    "A correction counts on its original's day",
  )

  expectAnswer(await takeBack('c2', 'a', '8'), { status: 'exceeds', left: '7.5' }, 'An event gives only what is left')
  expectAnswer(await takeBack('c2', 'a', '7.5'), RECORDED, 'A refused correction leaves its id free')
  expectAnswer(await takeBack('c2', 'a', '7.5'), exists('-7.5', 'a'), 'A repeat is known even when nothing is left')
  expectAnswer(await takeBack('c3', 'a', '1'), { status: 'exceeds', left: '0' }, 'An emptied event gives nothing')
  expectAnswer(await takeBack('zero', 'a', '0'), RECORDED, 'A correction of zero is valid')
  expectAnswer(await takeBack('zero', 'a', '0'), exists('0', 'a'), 'A correction of zero takes its id')

  expectAnswer(await takeBack('c3', 'missing', '1'), UNKNOWN, 'An event that was never recorded cannot be corrected')
  expectAnswer(await takeBack('c3', 'c1', '1'), UNKNOWN, 'A correction cannot be corrected')
  for (const other of [newCounter(), { ...counter, feature: 'calls' }]) {
    const result = await correct(store, other, { id: 'c3', of: 'b', quantity: '1' })
    expectAnswer(result, UNKNOWN, "Another tenant's or feature's event cannot be corrected")
  }

  expectAnswer(await takeBack('a', 'b', '1'), exists('10', null), "A correction cannot take an event's id")
  expectAnswer(
    await record(store, event(counter, 'c1', '1'), event(counter, 'a', '10')),
    [exists('-2.5', 'a'), exists('10', null)],
    "An event cannot take a correction's id, and a corrected event is not edited",
  )
  expectAnswer(await used(store, counter), '100', 'Whatever was refused counts nothing')
}

/** Corrections that race take back no more than the event held, and copies of one count once. */
export async function concurrentCorrections(store: Store): Promise<void> {
  const counter = newCounter()
  await record(store, event(counter, 'a', '10'), event(counter, 'b', '100'))

  const rivals = await race((index) => correct(store, counter, { id: `rival ${index}`, of: 'a', quantity: '3' }))
  expectAnswer(tally(rivals), { recorded: 3, exceeds: RACERS - 3 }, 'Three corrections of 3 fit in an event of 10')
  expectAnswer(await used(store, counter), '101', 'Only the corrections that fit are counted')

  const copies = await race(() => correct(store, counter, { id: 'copy', of: 'b', quantity: '60' }))
  expectAnswer(tally(copies), { recorded: 1, exists: RACERS - 1 }, 'One of the copies that race is recorded')
  expectAnswer(await used(store, counter), '41', 'Copies that race count once')
}
