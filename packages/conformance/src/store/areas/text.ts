import { randomUUID } from 'node:crypto'
import type { CounterKey, Store } from '@meterstone/core'
import { show } from '@meterstone/core/internal'
import { applyHolds, correct, days, record, reserve, tally, totals, used } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import {
  event,
  FEBRUARY,
  holdEnd,
  holdKey,
  increment,
  JANUARY,
  newCounter,
  newReceipt,
  reservation,
} from '../sample.js'

/** Text that means something to SQL, an array literal, JSON, a pattern or an object, and pairs that look alike. */
const AWKWARD = [
  ...["'", '"', "'); --", '\\', '\\"', '\\u0000', ',', '{a,b}', '{', 'NULL', 'null', '$1', '%', '_', '\t\n', '\u0001'],
  ...['__proto__', 'constructor', '🧾', 'acme', 'Acme', 'acme ', ' ', '1', '01', '\u00e9', 'e\u0301'],
]

/** The longest key there is, in 1,020 bytes that do not compress. */
const LONGEST = String.fromCodePoint(...Array.from({ length: 255 }, (_, i) => 0x20000 + ((i * i * 7919) % 42_000)))

const SEPARATORS = [':', '|', ',', '/', ' ', '\n', '\u001f', '']

/** Keys, ids and labels are only text: each is kept as given, and apart from every other. */
export async function awkwardText(store: Store): Promise<void> {
  const feature = `feature-${randomUUID()}`
  await countApart(
    store,
    [...AWKWARD, LONGEST].map((tenantKey) => ({ tenantKey, feature, periodStart: JANUARY })),
  )
  const counter = newCounter()
  await countApart(
    store,
    AWKWARD.map((feature) => ({ ...counter, feature })),
  )
  await recordApart(store, { tenantKey: LONGEST, feature: `feature-${randomUUID()}`, periodStart: JANUARY })
}

/** Keys stay apart when joining their parts would make them equal. */
export async function joinedKeys(store: Store): Promise<void> {
  for (const separator of SEPARATORS) {
    const counter = newCounter()
    await countApart(store, [
      { ...counter, tenantKey: `${counter.tenantKey}${separator}a`, feature: 'b' },
      { ...counter, feature: `a${separator}b` },
    ])
    const results = await record(
      store,
      event({ ...counter, feature: `c${separator}d` }, 'e', '1'),
      event({ ...counter, feature: 'c' }, `d${separator}e`, '1'),
    )
    expectAnswer(tally(results), { recorded: 2 }, `A feature and an id may both hold ${show(separator)}`)
  }
}

async function countApart(store: Store, counters: CounterKey[]): Promise<void> {
  const flushed = counters.map((counter, index) => increment(counter, `${index + 1}000`))
  const kept = counters.map((counter, index) => reservation(counter, `${index + 1}`, `${index + 1}999`))
  const ended = counters.map((counter) => reservation(counter, '1', null))
  await store.flush(newReceipt(), flushed)
  await record(store, ...counters.map((counter) => event(counter, 'same id', '100')))
  await reserve(store, ...kept, ...ended)
  const ends = ended.map((hold) => holdEnd(hold, '10'))
  const { renewed } = await applyHolds(store, { ends, renewals: kept.map(holdKey) })

  for (const [index, counter] of counters.entries()) {
    const rule = `Tenant ${show(counter.tenantKey)} and feature ${show(counter.feature)} have their own`
    const total = `${index + 1}110`
    expectAnswer(await totals(store, counter), { used: total, held: `${index + 1}` }, `${rule} counter`)
    expectAnswer(await days(store, counter), { '2026-01-15': total }, `${rule} history`)
    expectAnswer(renewed[index], true, `${rule} hold to renew`)
  }
}

async function recordApart(store: Store, counter: CounterKey): Promise<void> {
  const ids = [...AWKWARD, LONGEST]
  const events = ids.map((id) =>
    event(counter, id, '3', { periodSource: id, properties: JSON.stringify({ [id]: id }) }),
  )
  expectAnswer(tally(await record(store, ...events)), { recorded: ids.length }, 'Ids that differ at all are new')
  expectAnswer(tally(await record(store, ...events)), { exists: ids.length }, 'Every id is known again')
  for (const [index, of] of ids.entries()) {
    expectAnswer(
      await correct(store, counter, { id: `correction ${index}`, of, quantity: '2' }),
      { status: 'recorded', period: { start: JANUARY, end: FEBRUARY, source: of } },
      `The event ${show(of)} is found, with its period's label as given`,
    )
  }
  expectAnswer(await used(store, counter), String(ids.length), 'Each event and correction counts once')
}
