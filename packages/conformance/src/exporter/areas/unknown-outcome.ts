import { expectScenario } from '../expect-scenario.js'
import { Unsupported } from '../finding.js'
import type { Trial } from '../trial.js'

/** An unknown status and a lost reply are `uncertain`. */
export async function unknownOutcome(trial: Trial): Promise<void> {
  try {
    await expectScenario(trial, 'unknown_status')
  } catch (error) {
    // Half a script must not hide a failure in the other half.
    if (error instanceof Unsupported) await expectScenario(trial, 'uncertain')
    throw error
  }
  await expectScenario(trial, 'uncertain')
}
