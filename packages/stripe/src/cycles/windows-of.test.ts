import { expect, test } from 'vitest'
import { windowsOf } from '../index.js'
import { eventOf, itemOf, seconds, subscriptionOf, windowsAfter } from './cycles.fixture.js'

const from = (start, end, fields = {}) => subscriptionOf([itemOf(start, end)], fields)
const ended = (day) => ({ status: 'canceled', ended_at: seconds(day) })
const january = from('01-10', '02-10')

test.each([
  ['a renewal', [from('02-10', '03-10')], ['01-10 to 02-10', '02-10 to 03-10']],
  ['a renewal that was never heard of', [from('03-10', '04-10')], ['01-10 to 02-10', '03-10 to 04-10']],
  ['a shorter interval', [from('01-15', '01-22')], ['01-10 to 01-15', '01-15 to 01-22']],
  [
    'a new price on the same cycle',
    [from('01-15', '02-10', { billing_cycle_anchor: seconds('01-10') })],
    ['01-10 to 02-10'],
  ],
  ['a reset to the same end', [from('01-15', '02-10')], ['01-10 to 01-15', '01-15 to 02-10']],
  ['a cancellation at the end of the period', [from('01-10', '02-10', ended('02-10'))], ['01-10 to 02-10']],
  ['a cancellation at its start', [from('01-10', '02-10', ended('01-10'))], []],
  ['a reset and a cancellation at once', [from('01-15', '02-15', ended('01-15'))], ['01-10 to 01-15']],
  ['a successor that starts first', [from('01-15', '02-15', { id: 'sub_2' })], ['01-10 to 01-15', '01-15 to 02-15']],
  [
    'a successor that is backdated',
    [from('01-10', '02-10', ended('01-15')), from('01-10', '02-10', { id: 'sub_0' })],
    ['01-10 to 02-10'],
  ],
  [
    'a second subscription that is soon cancelled',
    [from('01-15', '02-15', { id: 'sub_2', ...ended('01-16') })],
    ['01-10 to 01-15', '01-15 to 01-16', '01-16 to 02-10'],
  ],
])('a month, and then %s', (_, sources, windows) => {
  expect(windowsAfter([january, ...sources])).toEqual(windows)
})

const cutAt = (start, day, anchor = day) =>
  from(start, day, { cancel_at: seconds(day), billing_cycle_anchor: seconds(anchor) })
const newPrice = from('01-15', '02-10', { billing_cycle_anchor: seconds('01-10') })

test.each([
  ['a new price, then cancel_at', [newPrice, cutAt('01-15', '01-25')], ['01-10 to 01-25']],
  ['the same, with the anchor kept', [newPrice, cutAt('01-15', '01-25', '01-10')], ['01-10 to 01-25']],
  ['both in one update', [cutAt('01-15', '01-25')], ['01-10 to 01-25']],
  ['cancel_at, then a new price', [cutAt('01-10', '01-25'), cutAt('01-15', '01-25')], ['01-10 to 01-25']],
  ['cancel_at, which a new price takes back', [cutAt('01-10', '01-25'), newPrice], ['01-10 to 02-10']],
  ['a reset, then cancel_at', [from('01-15', '02-15'), cutAt('01-15', '01-25')], ['01-10 to 01-15', '01-15 to 01-25']],
  ['a renewal with cancel_at', [cutAt('02-10', '02-25')], ['01-10 to 02-10', '02-10 to 02-25']],
])('a month, and then %s, heard in either order', (_, changes, windows) => {
  const events = [january, ...changes].map((subscription, index) => eventOf(`01-2${index}`, subscription))
  expect([windowsAfter(events), windowsAfter(events.toReversed())]).toEqual([windows, windows])
})

test('cycles that were not loaded are an error, not a tenant without a subscription', () => {
  expect(() => windowsOf(undefined)).toThrow(expect.objectContaining({ option: 'cycles' }))
})
