import { messageOf } from '@meterstone/core/internal'
import { withSetup } from '../harness/with-setup.js'
import type { AreaResult, Report } from '../report.js'
import { description } from './areas/description.js'
import { exceptions } from './areas/exceptions.js'
import { identity } from './areas/identity.js'
import { partialSuccess } from './areas/partial-success.js'
import { payloadIdentity } from './areas/payload-identity.js'
import { retry } from './areas/retry.js'
import { unknownOutcome } from './areas/unknown-outcome.js'
import { expectScenario } from './expect-scenario.js'
import { Unsupported } from './finding.js'
import { type ExporterHarness, settingsOf } from './harness.js'
import { createTrial, type Trial } from './trial.js'

const AREAS = {
  identity,
  payload_identity: payloadIdentity,
  retry,
  partial_success: partialSuccess,
  malformed_response: (trial) => expectScenario(trial, 'malformed'),
  rate_limiting: (trial) => expectScenario(trial, 'rate_limited'),
  unknown_outcome: unknownOutcome,
  exceptions,
  description,
} satisfies Record<string, (trial: Trial) => Promise<unknown>>

export type ExporterArea = keyof typeof AREAS

/** The nine areas, in the order in which they run. */
export const EXPORTER_AREAS = Object.freeze(Object.keys(AREAS)) as readonly ExporterArea[]

/**
 * Runs the nine areas, one after another, under any test runner or none. It rejects only for a harness with a bad
 * option: whatever the adapter does, a hang included, is in the report.
 *
 * @example
 * const { ok, areas } = await checkExporter({ setup: () => ({ exporter: createJournal() }) })
 * console.log(ok, areas.filter(({ status }) => status !== 'passed'))
 */
export async function checkExporter(harness: ExporterHarness): Promise<Report<ExporterArea>> {
  const areas: AreaResult<ExporterArea>[] = []
  for (const name of EXPORTER_AREAS) areas.push(await checkExporterArea(harness, name))
  return { ok: areas.every((area) => isOk(harness, area)), areas }
}

/** Whether a result is good enough for this harness. */
export function isOk({ requireScriptable }: ExporterHarness, { status }: AreaResult): boolean {
  return status === 'passed' || (status === 'unsupported' && !requireScriptable)
}

/** Runs one area with a setup of its own, and warns if it is unsupported. */
export async function checkExporterArea(
  harness: ExporterHarness,
  name: ExporterArea,
): Promise<AreaResult<ExporterArea>> {
  const settings = settingsOf(harness)
  const problems = await withSetup(harness, settings.harnessTimeoutMs, async (setup) =>
    AREAS[name](createTrial(harness, setup, settings)),
  )
  if (problems.length === 0) return { name, status: 'passed' }

  const failures = problems.filter((problem) => !(problem instanceof Unsupported))
  if (failures.length > 0) return { name, status: 'failed', message: failures.map(messageOf).join(' ') }

  const message = `The area ${name} is unsupported, and so unproven: ${messageOf(problems[0])}.`
  console.warn(`@meterstone/conformance: ${message}`)
  return { name, status: 'unsupported', message }
}
