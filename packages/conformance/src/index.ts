export { ConformanceError } from './conformance-error.js'
export {
  type Assertion,
  assertDescription,
  assertExceptions,
  assertIdentity,
  assertMalformedResponse,
  assertPartialSuccess,
  assertPayloadIdentity,
  assertRateLimiting,
  assertRetry,
  assertUnknownOutcome,
} from './exporter/assertions.js'
export { checkExporter, EXPORTER_AREAS, type ExporterArea } from './exporter/check-exporter.js'
export type { ExporterHarness, ExporterSetup, SentRequest } from './exporter/harness.js'
export type { Scenario } from './exporter/scenario.js'
export { type FakeProvider, type FakeProviderOptions, startFakeProvider } from './fake-provider/fake-provider.js'
export type { FakeRequest, Reply, ReplyName } from './fake-provider/replies.js'
export * from './period-source/index.js'
export type { AreaResult, Report } from './report.js'
export * from './store/index.js'
