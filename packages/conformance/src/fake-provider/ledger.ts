import { ConfigError } from '@meterstone/core'
import { show } from '@meterstone/core/internal'
import type { SentRequest } from '../exporter/harness.js'
import { SCENARIOS, type Scenario } from '../exporter/scenario.js'

/** The scenarios in which a request lands. Those that leave the adapter in doubt do, since that is the costly case. */
const LANDS: readonly Scenario[] = ['accepted', 'accepted_with_ref', 'uncertain', 'malformed', 'unknown_status']

/** What the fake provider has been told, has seen and has charged. */
export interface Ledger {
  /** Queues a scenario for the next request that carries this identifier. */
  plan(identifier: string, scenario: Scenario): void
  /** Every request that carried this identifier, in order. */
  requestsFor(identifier: string): SentRequest[]
  /** The keys that it has charged, once each. */
  charged(): string[]
  /** Notes a request, and decides what becomes of it. One with several items stands or falls as a whole. */
  receive(keys: readonly string[], body: string): Scenario | 'duplicate'
}

interface Received {
  keys: readonly string[]
  body: string
}

export function createLedger(): Ledger {
  const plans = new Map<string, Scenario[]>()
  const requests: Received[] = []
  const charged = new Set<string>()

  function takePlanned(request: Received): Scenario[] {
    const planned: Scenario[] = []
    for (const [identifier, queue] of plans) {
      if (!carries(request, identifier)) continue
      planned.push(...queue.splice(0, 1))
      if (queue.length === 0) plans.delete(identifier)
    }
    return planned
  }

  return {
    plan(identifier, scenario): void {
      if (!Object.hasOwn(SCENARIOS, scenario)) {
        throw new ConfigError('scenario', `must be one of ${Object.keys(SCENARIOS).join(', ')}, not ${show(scenario)}`)
      }
      plans.set(identifier, [...(plans.get(identifier) ?? []), scenario])
    },

    requestsFor: (identifier) =>
      requests
        .filter((request) => carries(request, identifier))
        .map(({ keys, body }) => ({ key: keys.includes(identifier) ? identifier : (keys[0] ?? ''), body })),

    charged: () => [...charged],

    receive(keys, body): Scenario | 'duplicate' {
      requests.push({ keys, body })
      const planned = takePlanned({ keys, body })
      const failure = planned.find((scenario) => SCENARIOS[scenario].status !== 'accepted')
      if (!failure && keys.length > 0 && keys.every((key) => charged.has(key))) return 'duplicate'
      const scenario = failure ?? planned[0] ?? 'accepted'
      if (LANDS.includes(scenario)) for (const key of keys) charged.add(key)
      return scenario
    },
  }
}

/** The body counts too, so that a request under the wrong key is reported as that, and not as missing. */
function carries({ keys, body }: Received, identifier: string): boolean {
  return keys.includes(identifier) || body.includes(JSON.stringify(identifier))
}
