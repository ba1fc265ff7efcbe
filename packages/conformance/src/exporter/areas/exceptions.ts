import { type Answer, deliverGuarded } from '@meterstone/exporter-kit'
import { expectAccepted, mustScript } from '../expect-scenario.js'
import { expectStatus } from '../finding.js'
import { SCENARIOS } from '../scenario.js'
import { afterAttempts, type Trial } from '../trial.js'

/** A client that throws leaves the item `uncertain` under the guard, and the adapter usable. */
export async function exceptions(trial: Trial): Promise<void> {
  const { when } = SCENARIOS.throws
  const item = await trial.item()
  await mustScript(trial, item, 'throws')

  // The guard is shown the finished attempt: around a live one, it would pass a hang off as uncertain.
  const attempt = await trial.attempt([item], when)
  const deliver = (): Promise<Answer[]> =>
    'thrown' in attempt ? Promise.reject(attempt.thrown) : Promise.resolve(attempt.raw as Answer[])
  const outcomes = await deliverGuarded({ deliver }, [item], { timeoutMs: Number.POSITIVE_INFINITY })
  for (const outcome of outcomes.values()) expectStatus(outcome, 'uncertain', when)

  await expectAccepted(trial, await trial.item(), 'it was handed a new item after its client had thrown')
  await expectAccepted(trial, afterAttempts(item, 1), 'it was handed the same item after its client had thrown')
}
