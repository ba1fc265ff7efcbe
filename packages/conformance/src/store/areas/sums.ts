import type { Store } from '@meterstone/core'
import { applyHolds, correct, days, record, reserve, totals, used } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { event, holdEnd, increment, newCounter, newReceipt, reservation } from '../sample.js'

const HUGE = `1${'0'.repeat(60)}`
const TINY = '0.000000000001'

/** Past 32 bits, past a double, past 64 bits, and with trailing zeros to drop. */
const SUMS = [
  ['1500000000', '1500000000', '3000000000'],
  ['9007199254740992', '1', '9007199254740993'],
  ['18446744073709551615', '2', '18446744073709551617'],
  ['0.1', '0.2', '0.3'],
  ['0.25', '9.75', '10'],
  [TINY, TINY, '0.000000000002'],
  [HUGE, TINY, `${HUGE}.000000000001`],
] as const

/** Every way of counting adds exactly, at any size, and answers without an exponent or trailing zeros. */
export async function exactSums(store: Store): Promise<void> {
  for (const [first, second, sum] of SUMS) {
    const rule = `${first} and ${second} add exactly`

    const flushed = newCounter()
    for (const quantity of [first, second]) await store.flush(newReceipt(), [increment(flushed, quantity)])
    expectAnswer(await used(store, flushed), sum, `${rule} in flushes`)
    expectAnswer(await days(store, flushed), { '2026-01-15': sum }, `${rule} in a day`)

    const recorded = newCounter()
    await record(store, event(recorded, 'a', first), event(recorded, 'b', second))
    expectAnswer(await used(store, recorded), sum, `${rule} in events`)
    await correct(store, recorded, { id: 'c', of: 'a', quantity: first })
    expectAnswer(await used(store, recorded), second, `A correction takes exactly ${first} from ${sum}`)

    const reserved = newCounter()
    const holds = [first, second].map((quantity) => reservation(reserved, quantity, sum))
    const granted = await reserve(store, ...holds, reservation(reserved, TINY, sum))
    expectAnswer(granted, [true, true, false], `${rule} against a limit of ${sum}, leaving no room`)
    expectAnswer(await totals(store, reserved), { used: '0', held: sum }, `${rule} in holds`)
    await applyHolds(store, { ends: holds.map((hold) => holdEnd(hold, hold.quantity)) })
    expectAnswer(await totals(store, reserved), { used: sum, held: '0' }, `${rule} in hold ends`)
  }
}
