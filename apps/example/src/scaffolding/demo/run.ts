import { listen } from '../listen.js'
import { inTurn } from '../provider/faults.js'
import { readTotals } from '../totals.js'
import type { World } from '../world.js'
import { createClient } from './client.js'
import { showAbort, showCycle, showRefusal, showStream } from './scenes.js'
import { balances, formatTable } from './table.js'
import { sendTraffic } from './traffic.js'
import { until } from './until.js'

/** Delivery takes a second or two. After this long the table shows what is missing. */
const DELIVERY_SECONDS = 20

/** Each of these passes by itself. A rejection would need a person. */
const PASSING_FAULTS = ['rate_limit', 'outage', 'lost_reply', 'garbled_reply'] as const

const say = (line: string): void => console.log(`  ${line}`)

/** Resolves to whether the provider billed exactly what was counted. */
export async function runDemo(world: World, signal: AbortSignal): Promise<boolean> {
  world.provider.failBy(inTurn(PASSING_FAULTS.flatMap((fault) => [fault, undefined, undefined])))
  world.outbox.start()
  await useApi(world, signal)
  await awaitDelivery(world, signal)

  const totals = await readTotals(world)
  const balanced = totals.every(balances)
  console.log(`\n${formatTable(totals)}\n`)
  console.log(
    balanced ? 'The provider billed exactly what was counted.' : 'The provider did NOT bill what was counted.',
  )
  return balanced
}

async function useApi({ routes, meter }: World, signal: AbortSignal): Promise<void> {
  const server = await listen(routes.fetch)
  const client = createClient(server.url)
  try {
    console.log('\nHolds and periods')
    say(await showStream(client, meter))
    say(await showAbort(client, meter, signal))
    say(showCycle(meter))
    console.log('\nTraffic, while the provider fails one call in three')
    await sendTraffic(client, signal, say)
    say(await showRefusal(client, signal))
  } finally {
    await server.close()
  }
}

async function awaitDelivery({ meter, outbox, provider }: World, signal: AbortSignal): Promise<void> {
  console.log('\nDelivery')
  await meter.flush()
  const isDelivered = async (): Promise<boolean> => {
    const { counters } = await outbox.reconcile({ destination: 'billing', askProvider: false })
    return counters.every(({ unstaged, pending, sending }) => [unstaged, pending, sending].every((n) => n === '0'))
  }
  if (!(await until(isDelivered, DELIVERY_SECONDS, signal))) say(`Not done after ${DELIVERY_SECONDS} seconds.`)
  await outbox.stop()

  const { rate_limit, outage, lost_reply, garbled_reply, billed, duplicate } = provider.results
  say(
    `Faults: ${rate_limit} rate limits, ${outage} outages, ${lost_reply} lost replies, ${garbled_reply} garbled replies.`,
  )
  say(`The provider billed ${billed} items, and recognised ${duplicate} repeats.`)
}
