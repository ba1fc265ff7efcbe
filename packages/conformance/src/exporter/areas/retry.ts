import { setTimeout as sleep } from 'node:timers/promises'
import { expectScenario } from '../expect-scenario.js'
import { fail } from '../finding.js'
import { SCENARIOS } from '../scenario.js'
import type { Trial } from '../trial.js'
import { mustSee } from '../wire.js'

/** Time for a request that the adapter started behind its answer to arrive. */
const STRAGGLER_MS = 100

/** A passing failure is `retry`, and the adapter sent it only once. */
export async function retry(trial: Trial): Promise<void> {
  const items = await expectScenario(trial, 'retry')
  await sleep(STRAGGLER_MS)
  for (const item of items) {
    const { length } = await mustSee(trial, item)
    if (length === 1) continue
    fail({
      when: SCENARIOS.retry.when,
      did: `sent the item ${length} times in one delivery`,
      should: "sent it once, with its client's own retries turned off",
      cost: "the outbox's count of attempts and its back-off would not match what the provider receives",
    })
  }
}
