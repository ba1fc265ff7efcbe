import { messageOf } from '@meterstone/core/internal'
import { type Outcome, retry, uncertain } from '../outcome.js'
import { redact } from '../redact.js'

/** Clients wrap a socket's error once or twice. The bound is for a cause that leads back to itself. */
const MAX_CAUSES = 5

/** Failures to connect, which come before any byte of the request. ETIMEDOUT and EHOSTUNREACH can come after. */
const NEVER_SENT: ReadonlySet<unknown> = new Set([
  'ECONNREFUSED',
  'ENOTFOUND',
  'EAI_AGAIN',
  'UND_ERR_CONNECT_TIMEOUT',
  'CERT_HAS_EXPIRED',
  'DEPTH_ZERO_SELF_SIGNED_CERT',
  'SELF_SIGNED_CERT_IN_CHAIN',
  'UNABLE_TO_VERIFY_LEAF_SIGNATURE',
  'ERR_TLS_CERT_ALTNAME_INVALID',
])

/**
 * The default reading of what an HTTP client threw: `retry` if it never connected, and otherwise `uncertain`.
 *
 * @example
 * outcomeOfError(new Error('socket hang up')) // { status: 'uncertain', detail: 'socket hang up' }
 */
export function outcomeOfError(error: unknown): Outcome {
  const causes = causesOf(error)
  const detail = redact(causes.map(messageOf).join(': '))
  const neverSent = causes.some((cause) => cause instanceof Error && 'code' in cause && NEVER_SENT.has(cause.code))
  return neverSent ? retry(null, detail) : uncertain(detail)
}

function causesOf(error: unknown): unknown[] {
  const causes = [error]
  let last = error
  while (last instanceof Error && last.cause !== undefined && causes.length < MAX_CAUSES) {
    last = last.cause
    causes.push(last)
  }
  return causes
}
