import type { HoldKey, Store } from '@meterstone/core'
import { travel, withClock } from '@meterstone/core/testing'
import { applyHolds, reserve, totals } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { HOLD_SECONDS, holdEnd, holdKey, MID_JANUARY, newCounter, reservation } from '../sample.js'

/** An abandoned hold lapses with no worker's help, and an end that comes after that still counts. */
export function lapses(store: Store): Promise<void> {
  return withClock(new Date(MID_JANUARY), async () => {
    const counter = newCounter()
    const [abandoned, patient] = [reservation(counter, '90', '100'), reservation(counter, '10', '100')]
    await reserve(store, abandoned)
    await applyHolds(store, { reservations: [patient], holdSeconds: HOLD_SECONDS * 2 })

    travel({ seconds: HOLD_SECONDS - 1 })
    expectAnswer(await reserve(store, reservation(counter, '1', '100')), [false], 'A hold lasts for `holdSeconds`')
    travel({ seconds: 2 })
    expectAnswer(
      await totals(store, counter),
      { used: '0', held: '10' },
      'A hold lapses after its own `holdSeconds`, by `frozenInstant()` when there is one',
    )
    expectAnswer(await reserve(store, reservation(counter, '90', '100')), [true], 'A lapsed hold frees its room')

    await applyHolds(store, { ends: [holdEnd(abandoned, '25')] })
    expectAnswer(
      await totals(store, counter),
      { used: '25', held: '100' },
      'A hold end after the lapse counts, and frees nothing a second time',
    )
  })
}

/** A renewal gives a live hold `holdSeconds` from now, and never revives one that has lapsed. */
export function renewals(store: Store): Promise<void> {
  const renew = async (...holds: HoldKey[]) => (await applyHolds(store, { renewals: holds.map(holdKey) })).renewed
  return withClock(new Date(MID_JANUARY), async () => {
    const counter = newCounter()
    const held = async () => (await totals(store, counter)).held
    const [working, idle] = [reservation(counter, '1', null), reservation(counter, '10', null)]
    await reserve(store, working, idle)

    travel({ seconds: HOLD_SECONDS / 2 })
    expectAnswer(await renew(reservation(counter, '1', null), working), [false, true], 'Only a known hold is renewed')
    travel({ seconds: HOLD_SECONDS - 1 })
    expectAnswer(await held(), '1', 'A renewed hold outlasts one that was not renewed')
    expectAnswer(await renew(idle), [false], 'A lapsed hold is not renewed, since its room may have been given away')
    expectAnswer(await held(), '1', 'A lapsed hold stays lapsed')
    travel({ seconds: 2 })
    expectAnswer(await held(), '0', 'A renewal runs from now, not from the old deadline')
  })
}
