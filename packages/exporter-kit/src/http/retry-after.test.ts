import { withClock } from '@meterstone/core/testing'
import { expect, test } from 'vitest'
import { parseRetryAfter } from './retry-after.js'

const NOW = 'Wed, 21 Oct 2026 07:28:00 GMT'

test.each([
  ['0', 0],
  [' 120 ', 120],
  ['1.5', 1.5],
  ['Wed, 21 Oct 2026 07:28:30 GMT', 30],
  ['Wednesday, 21-Oct-26 07:28:30 GMT', 30],
  ['Wed Oct 21 07:28:30 2026', 30],
  ['Wed, 21 Oct 2026 07:00:00 GMT', 0],
])('reads %j as %d', (header, seconds) => {
  expect(parseRetryAfter(header, NOW)).toBe(seconds)
})

test.each([null, undefined, '', '-1', '1e3', '0x10', 'soon', 'in 5', '9'.repeat(400), 'Wed, 41 Oct 2026 07:28:30 GMT'])(
  'finds no delay in %j',
  (header) => {
    expect(parseRetryAfter(header, NOW)).toBeNull()
  },
)

test('measures from the local clock when the reply has no readable date', async () => {
  await withClock(new Date(NOW), () => expect(parseRetryAfter('Wed, 21 Oct 2026 07:29:00 GMT', 'today')).toBe(60))
})
