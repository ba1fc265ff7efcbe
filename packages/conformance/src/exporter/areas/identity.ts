import { show } from '@meterstone/core/internal'
import type { Item, Outcome } from '@meterstone/exporter-kit'
import { expectAccepted } from '../expect-scenario.js'
import { expectStatus, fail } from '../finding.js'
import { afterAttempts, type Trial } from '../trial.js'
import { mustSee } from '../wire.js'

/** Large enough to show an adapter that drops the end of a long batch, and small enough to stay quick. */
const LARGEST_BATCH = 200

/** Each item gets one answer under its own id, the key on the wire is its identifier, and a repeat is answered. */
export async function identity(trial: Trial): Promise<void> {
  const first = await trial.item()
  await expectAccepted(trial, first, 'the provider took an item')

  // Unscripted, so that the provider answers as it does to an identifier that it has seen.
  const onRepeat = 'it was handed an item that the provider already had'
  const [repeat] = await trial.deliver([afterAttempts(first, 1)], onRepeat)
  expectStatus(repeat, 'accepted', onRepeat)

  const inherited = afterAttempts(await trial.item(), 1)
  await expectAccepted(trial, inherited, 'the provider took an item that another worker had attempted')

  for (const item of [first, inherited, ...(await deliverFullBatch(trial))]) await expectKey(trial, item)
}

/** Returns the items that were accepted. */
async function deliverFullBatch(trial: Trial): Promise<Item[]> {
  const items: Item[] = []
  while (items.length < Math.min(trial.maxBatch, LARGEST_BATCH)) items.push(await trial.item())
  for (const item of items) await trial.script(item, 'accepted')

  const when = `it was handed a batch of ${items.length} that the provider would take`
  const outcomes = await trial.deliver(items, when)
  const taken: Item[] = []
  for (const [index, item] of items.entries()) {
    const outcome = outcomes[index] as Outcome
    // An adapter that paces itself may hand back what it had no time to send.
    if (index > 0 && outcome.status === 'retry' && !(await trial.sent(item))?.length) continue
    expectStatus(outcome, 'accepted', when)
    taken.push(item)
  }
  return taken
}

async function expectKey(trial: Trial, item: Item): Promise<void> {
  const { identifier } = item.payload
  const requests = await mustSee(trial, item)
  const stray = requests.find(({ key }) => key !== identifier)
  if (requests.length > 0 && !stray) return
  fail({
    when: `it accepted the item whose identifier is ${show(identifier)}`,
    did: stray ? `had sent it under the key ${show(stray.key)}` : 'had sent no request under that identifier',
    should: 'sent it with payload.identifier as the idempotency key, on every attempt',
    cost: stray
      ? 'the provider could not be relied on to recognise a repeat, and the customer would pay twice'
      : 'the usage would go unbilled, or be billed again under another key',
  })
}
