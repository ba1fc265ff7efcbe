import type { Store } from '@meterstone/core'
import { applyHolds, correct, dayGroups, groups, record, used } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { DAY_MS, event, holdEnd, increment, MID_JANUARY, newCounter, newReceipt, reservation } from '../sample.js'

/** However usage was written, it is in one group, and the groups add up to the total. */
export async function dimensions(store: Store): Promise<void> {
  const counter = newCounter()
  const large = { dimensions: { kind: 'input', model: 'large' } }
  await store.flush(newReceipt(), [
    increment(counter, '1'),
    increment(counter, '2', { dimensions: { kind: null, model: null } }),
    increment(counter, '4', { dimensions: { model: 'null' } }),
    increment(counter, '10', large),
  ])
  const late = event(counter, 'a', '100', { ...large, at: MID_JANUARY - DAY_MS })
  await record(store, late)
  await correct(store, counter, { id: 'b', of: 'a', quantity: '30' })
  const commit = holdEnd(reservation(counter, '0', null), '0.5')
  await applyHolds(store, { ends: [{ ...commit, dimensions: { kind: 'output', model: 'large' } }] })

  expectAnswer(await used(store, counter), '87.5', 'Usage with dimensions is in the total once')
  expectAnswer(
    await groups(store, counter, ['model']),
    { '(none)': '3', null: '4', large: '80.5' },
    'A dimension that is left out is null, and a correction has the dimensions of its event',
  )
  expectAnswer(
    await groups(store, counter, ['model', 'kind'], { model: 'large' }),
    { 'large input': '80', 'large output': '0.5' },
    'Values come in the order of `groupBy`, for the usage that matches `where`',
  )
  expectAnswer(await groups(store, counter, [], { kind: null }), { '': '7' }, 'Null in `where` matches no value')
  expectAnswer(
    await groups(store, counter, ['new']),
    { '(none)': '87.5' },
    'Earlier usage has null for a new dimension',
  )
  expectAnswer(
    await dayGroups(store, counter, { groupBy: ['kind'] }),
    { '2026-01-14 input': '70', '2026-01-15 input': '10', '2026-01-15 output': '0.5', '2026-01-15 (none)': '7' },
    'History is kept by dimension',
  )
  const [repeat] = await record(store, { ...late, dimensions: { kind: null, model: 'small' } })
  expectAnswer(
    repeat?.status === 'exists' && repeat.event.dimensions,
    large.dimensions,
    'An event keeps its dimensions',
  )

  const [other, name] = [newCounter(), `'"`]
  const texts = ['a', 'A', ' a', '1', '1.0', `'"\\,{}$1`, 'NULL', '__proto__', 'é', 'e\u0301']
  await store.flush(
    newReceipt(),
    texts.map((text) => increment(other, '1', { dimensions: { [name]: text } })),
  )
  const apart = Object.fromEntries(texts.map((text) => [text, '1']))
  expectAnswer(await groups(store, other, [name]), apart, 'Names and values are kept as they were given')
}
