import type { Item, Outcome } from '@meterstone/exporter-kit'
import { expectStatus, Unsupported } from '../finding.js'
import { SCENARIOS } from '../scenario.js'
import type { Trial } from '../trial.js'
import { bodyOf } from '../wire.js'

/** Enough for the failing item to come first, last and between two others. */
const BATCH_SIZE = 3
const FAILURES = ['rejected', 'retry', 'uncertain'] as const

type Failure = (typeof FAILURES)[number]

/** In a mixed batch each item gets its own outcome. With a `maxBatch` of 1, the mix is one of deliveries. */
export async function partialSuccess(trial: Trial): Promise<void> {
  const size = Math.min(trial.maxBatch, BATCH_SIZE)
  let mixed = false
  for (const failure of FAILURES) {
    for (let position = 0; position < size; position++) {
      const failing = await trial.item()
      if (!(await trial.script(failing, failure))) break
      const items = (await takenItems(trial, size - 1)).toSpliced(position, 0, failing)
      await expectOwnOutcomes(trial, items, failing, failure)
      mixed = true
    }
  }
  if (!mixed) throw new Unsupported(`the harness cannot script any of ${FAILURES.join(', ')}`)

  const when = 'the provider took an item after others had failed'
  for (const item of await takenItems(trial, 2)) {
    const [outcome] = await trial.deliver([item], when)
    expectStatus(outcome, 'accepted', when)
  }
}

/** Items that the provider will take, every other one with a reference. */
async function takenItems(trial: Trial, count: number): Promise<Item[]> {
  const items: Item[] = []
  while (items.length < count) {
    const item = await trial.item()
    const withRef = items.length % 2 === 0 && (await trial.script(item, 'accepted_with_ref'))
    if (!withRef) await trial.script(item, 'accepted')
    items.push(item)
  }
  return items
}

async function expectOwnOutcomes(trial: Trial, items: Item[], failing: Item, failure: Failure): Promise<void> {
  const when = `${SCENARIOS[failure].when} (item ${items.indexOf(failing) + 1} in a batch of ${items.length})`
  const outcomes = await trial.deliver(items, when)
  expectStatus(outcomes[items.indexOf(failing)] as Outcome, failure, when)

  // A request may fall as a whole. Repeating its other items is safe, but parking them needs proof that it did.
  const allFell = outcomes.every(({ status }) => status === failure)
  if (allFell && (failure !== 'rejected' || (await sharedOneRequest(trial, items, failing)))) return

  for (const [index, item] of items.entries()) {
    const outcome = outcomes[index] as Outcome
    if (item === failing) continue
    // It is fair to stop calling a provider that is in trouble, but one bad item must not hold up the rest.
    if (failure !== 'rejected' && outcome.status === 'retry' && (await trial.sent(item))?.length === 0) continue
    const apart = allFell ? ', and sent() showed no request body that both were in' : ''
    expectStatus(outcome, 'accepted', `item ${index + 1} was good, ${when}${apart}`)
  }
}

async function sharedOneRequest(trial: Trial, items: readonly Item[], failing: Item): Promise<boolean> {
  const bodies = (await trial.sent(failing))?.map(bodyOf) ?? []
  return bodies.some((body) => items.every(({ payload }) => body.includes(payload.identifier)))
}
