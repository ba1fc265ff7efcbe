// One request at a time, each told in a line. Every figure is read back from the API or the meter.
import type { ApiMeter } from '../../app/meter.js'
import { ACME, BLUE_KETTLE, COBALT } from '../customers.js'
import { countedEver } from '../totals.js'
import type { Client } from './client.js'
import { until } from './until.js'

const COMMIT_SECONDS = 10
/** Far more replies than the trial plan has tokens for. */
const MAX_TRIES = 100

export async function showStream(client: Client, meter: ApiMeter): Promise<string> {
  let held = 0
  const onStart = async (): Promise<void> => {
    held = (await client.usage(BLUE_KETTLE)).held
  }
  await client.ask(BLUE_KETTLE, { maxTokens: 300, onStart })
  const counted = await countedEver(meter, BLUE_KETTLE, 'tokens')
  return `${BLUE_KETTLE.name} streams a reply: ${held} tokens held, ${counted} counted.`
}

export async function showAbort(client: Client, meter: ApiMeter, signal: AbortSignal): Promise<string> {
  await client.ask(COBALT, { maxTokens: 1000, hangUpAfterTokens: 10 })
  await until(async () => (await client.usage(COBALT)).held === 0, COMMIT_SECONDS, signal)
  const counted = await countedEver(meter, COBALT, 'tokens')
  const { held } = await client.usage(COBALT)
  return `${COBALT.name} hangs up early on a long reply: ${counted} tokens counted, ${held} still held.`
}

export async function showRefusal(client: Client, signal: AbortSignal): Promise<string> {
  for (let tries = 0; tries < MAX_TRIES; tries += 1) {
    signal.throwIfAborted()
    const reply = await client.ask(ACME, { maxTokens: 400 })
    if (reply.ending !== 'refused') continue
    return `${ACME.name} has too little left: 429, Retry-After ${reply.retryAfterSeconds} (its period ends ${reply.resetsAt}).`
  }
  throw new Error(`${ACME.name} was never refused`)
}

export function showCycle(meter: ApiMeter): string {
  const { name, timeZone } = BLUE_KETTLE
  const format = new Intl.DateTimeFormat('en-US', { timeZone, month: 'short', day: 'numeric', timeZoneName: 'short' })
  const renewals = [meter.period(BLUE_KETTLE).end]
  while (renewals.length < 6) renewals.push(meter.period(BLUE_KETTLE, renewals.at(-1)).end)
  const dates = renewals.map((renewal) => format.format(renewal).replace(',', ''))
  return `${name} bills from the 31st, at midnight in ${timeZone}:\n    ${dates.join(', ')}.`
}
