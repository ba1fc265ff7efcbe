import type { Item } from '@meterstone/exporter-kit'
import { expectStatus, Unsupported } from './finding.js'
import { SCENARIOS, type Scenario } from './scenario.js'
import { afterAttempts, type Trial } from './trial.js'

/** Past any count at which an adapter might decide to give up. That decision belongs to the outbox. */
const MANY_ATTEMPTS = 100

/** Scripts a scenario that the area cannot do without. */
export async function mustScript(trial: Trial, item: Item, scenario: Scenario): Promise<void> {
  if (!(await trial.script(item, scenario))) throw new Unsupported(`the harness cannot script "${scenario}"`)
}

/**
 * Holds the adapter to a scenario's right answer, on a first attempt and on a late one, and returns those two items.
 * Each goes alone, since a provider may fail a whole request at once.
 */
export async function expectScenario(trial: Trial, scenario: Scenario): Promise<Item[]> {
  const items = [await trial.item(), afterAttempts(await trial.item(), MANY_ATTEMPTS)]
  for (const item of items) {
    await mustScript(trial, item, scenario)
    const when = `${SCENARIOS[scenario].when}${item.attempts > 0 ? ` on attempt ${item.attempts + 1}` : ''}`
    const [outcome] = await trial.deliver([item], when)
    expectStatus(outcome, SCENARIOS[scenario].status, when)
  }
  return items
}

/** Holds the adapter to `accepted` for an item that the provider takes, as it does by default if it has no script. */
export async function expectAccepted(trial: Trial, item: Item, when: string): Promise<void> {
  await trial.script(item, 'accepted')
  const [outcome] = await trial.deliver([item], when)
  expectStatus(outcome, 'accepted', when)
}
