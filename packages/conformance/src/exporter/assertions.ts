import { ConformanceError } from '../conformance-error.js'
import type { AreaResult } from '../report.js'
import { checkExporterArea, type ExporterArea, isOk } from './check-exporter.js'
import type { ExporterHarness } from './harness.js'

/** Runs one area. It rejects with a `ConformanceError` if that fails, or is unsupported under `requireScriptable`. */
export type Assertion = (harness: ExporterHarness) => Promise<AreaResult<ExporterArea>>

export async function assertArea(harness: ExporterHarness, name: ExporterArea): Promise<AreaResult<ExporterArea>> {
  const result = await checkExporterArea(harness, name)
  if (isOk(harness, result)) return result
  throw new ConformanceError(name, result.message ?? result.status)
}

/**
 * Each item gets one answer under its own id, the key on the wire is `payload.identifier`, and a repeat is accepted.
 *
 * @example
 * await assertIdentity(harness)
 */
export const assertIdentity: Assertion = (harness) => assertArea(harness, 'identity')

/**
 * One item, delivered twice with another attempt count and time, sends the same bytes.
 *
 * @example
 * await assertPayloadIdentity(harness)
 */
export const assertPayloadIdentity: Assertion = (harness) => assertArea(harness, 'payload_identity')

/**
 * A passing failure is `retry`, and the adapter sent it only once.
 *
 * @example
 * await assertRetry(harness)
 */
export const assertRetry: Assertion = (harness) => assertArea(harness, 'retry')

/**
 * In a mixed batch each item gets its own outcome.
 *
 * @example
 * await assertPartialSuccess(harness)
 */
export const assertPartialSuccess: Assertion = (harness) => assertArea(harness, 'partial_success')

/**
 * An unreadable success is `uncertain`.
 *
 * @example
 * await assertMalformedResponse(harness)
 */
export const assertMalformedResponse: Assertion = (harness) => assertArea(harness, 'malformed_response')

/**
 * A rate limit is `retry`.
 *
 * @example
 * await assertRateLimiting(harness)
 */
export const assertRateLimiting: Assertion = (harness) => assertArea(harness, 'rate_limiting')

/**
 * An unknown status and a lost reply are `uncertain`.
 *
 * @example
 * await assertUnknownOutcome(harness)
 */
export const assertUnknownOutcome: Assertion = (harness) => assertArea(harness, 'unknown_outcome')

/**
 * A client that throws leaves the item `uncertain` under the guard, and the adapter usable.
 *
 * @example
 * await assertExceptions(harness)
 */
export const assertExceptions: Assertion = (harness) => assertArea(harness, 'exceptions')

/**
 * The description is well formed and constant, and each kind it lists is delivered.
 *
 * @example
 * await assertDescription(harness)
 */
export const assertDescription: Assertion = (harness) => assertArea(harness, 'description')
