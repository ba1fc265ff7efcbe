import { setTimeout as sleep } from 'node:timers/promises'
import { show } from '@meterstone/core/internal'
import { redact } from '@meterstone/exporter-kit'
import { fail } from '../finding.js'
import { afterAttempts, type Trial } from '../trial.js'
import { bodyOf, mustSee } from '../wire.js'

/** Real time must pass, or an adapter that stamps its requests with the Unix second would not show. */
const PAUSE_MS = 1050
/** How much of two bodies to show on each side of their first difference. */
const CONTEXT_LENGTH = 40

/** One item, delivered twice with another attempt count and time, sends the same bytes. */
export async function payloadIdentity(trial: Trial): Promise<void> {
  const when = 'it was handed one item twice, with another attempt count and time'
  const item = await trial.item()

  // After a failure, even an adapter that remembers what was accepted has to send again.
  await trial.script(item, 'retry')
  await trial.attempt([item], when)
  const before = (await mustSee(trial, item)).map(bodyOf)
  await sleep(PAUSE_MS)
  await trial.script(item, 'accepted')
  await trial.attempt([afterAttempts(item, 3)], when)
  const requests = await mustSee(trial, item)

  const [first] = before
  if (first === undefined || requests.length <= before.length) {
    fail({
      when,
      did: `sent nothing under its identifier the ${first === undefined ? 'first' : 'second'} time`,
      should: 'sent the same request both times',
      cost: 'an item whose first attempt failed would go unbilled, or be billed under another key',
    })
  }

  const should = 'built the request from the payload alone'
  const cost = 'the provider would refuse the repeat, bill other values than were counted, or charge it a second time'
  const changed = requests.map(bodyOf).find((body) => body !== first)
  if (changed !== undefined) fail({ when, did: `sent different bytes: ${difference(first, changed)}`, should, cost })
  const keys = [...new Set(requests.map(({ key }) => key))]
  if (keys.length > 1) fail({ when, did: `sent different keys: ${keys.map(show).join(', then ')}`, should, cost })
}

function difference(...bodies: [string, string]): string {
  const [one, other] = bodies
  let at = 0
  while (one[at] === other[at]) at++
  const excerpt = (body: string): string => body.slice(Math.max(0, at - CONTEXT_LENGTH), at + CONTEXT_LENGTH)
  return bodies.map((body) => show(redact(excerpt(body)))).join(', then ')
}
