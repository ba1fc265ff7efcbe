import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { messageOf } from '@meterstone/core/internal'
import { checkDescription, type Description, redact } from '@meterstone/exporter-kit'
import { expectAccepted } from '../expect-scenario.js'
import { fail } from '../finding.js'
import type { Trial } from '../trial.js'

/** Long enough for a limit that is worked out from the clock to move. */
const PAUSE_MS = 20

/** The description is well formed and constant, and each kind it lists is delivered. */
export async function description(trial: Trial): Promise<void> {
  const stated = describe(trial)
  for (const kind of stated.supports) {
    expectSame(stated, describe(trial))
    const item = await trial.item(kind)
    const when = `it was handed an item of the kind "${kind}", which it lists under supports`
    await expectAccepted(trial, item, when)
    if ((await trial.sent(item))?.length !== 0) continue
    fail({
      when,
      did: 'accepted it, and sent nothing under its identifier',
      should: 'sent it, or left the kind out of supports',
      cost: 'all usage of that kind would be marked as delivered, and never reach an invoice',
    })
  }
  await sleep(PAUSE_MS)
  expectSame(stated, describe(trial))
}

function describe({ exporter }: Trial): Description {
  try {
    return checkDescription('describe()', exporter.describe())
  } catch (error) {
    return fail({
      when: 'it was asked for its description',
      did: `gave none that can be used (${redact(messageOf(error))})`,
      should: 'returned maxBatch, idempotencyHorizonSeconds, timestampWindow and supports',
      cost: 'the outbox would refuse to start',
    })
  }
}

function expectSame(first: Description, later: Description): void {
  if (isDeepStrictEqual(first, later)) return
  fail({
    when: 'it was asked for its description again',
    did: `changed it from ${JSON.stringify(first)} to ${JSON.stringify(later)}`,
    should: 'returned the same limits every time',
    cost: 'workers would disagree on when a repeat is safe, and one past the real horizon is charged twice',
  })
}
