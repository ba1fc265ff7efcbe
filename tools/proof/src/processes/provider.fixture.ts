import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { accepted, type Draft, type Outcome } from '@meterstone/exporter-kit'
import { onTestFinished } from 'vitest'

/** A call whose items have landed, and whose worker still waits for the answer. */
interface HeldCall {
  pid: number
  answer(outcome: Outcome): void
  /** Whether every item of it has been sent again since. */
  isRepeated(): boolean
}

/** A provider on loopback. It charges once for each distinct body, so a changed repeat shows as a second charge. */
export async function startProvider() {
  const arrivals = new Map<string, number>()
  let hold: ((call: HeldCall) => void) | undefined

  const server = createServer(async (request, response) => {
    const call = (await json(request).catch(() => undefined)) as { pid: number; bodies: string[] } | undefined
    if (!call) return
    for (const body of call.bodies) arrivals.set(body, (arrivals.get(body) ?? 0) + 1)
    const answer = (outcome: Outcome) => response.end(JSON.stringify(outcome))
    if (!hold) return answer(accepted())
    const before = new Map(arrivals)
    const isRepeated = () => call.bodies.every((body) => arrivals.get(body) !== before.get(body))
    hold({ pid: call.pid, answer, isRepeated })
    hold = undefined
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close().closeAllConnections())

  const charges = () => [...arrivals.keys()].map((body): Draft => JSON.parse(body))
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    charges,
    charged: (tenantKey: string, feature: string) =>
      charges()
        .filter((draft) => draft.tenantKey === tenantKey && draft.feature === feature)
        .reduce((total, draft) => total + Number(draft.quantity), 0),
    holdNextCall: () =>
      new Promise<HeldCall>((resolve) => {
        hold = resolve
      }),
  }
}
