import { accepted, type Outcome, rejected, retry, uncertain } from '../outcome.js'
import { parseRetryAfter } from './retry-after.js'

/** Other successes, such as 207, leave the result to their body. */
const TAKEN = new Set([200, 201, 202, 204])

/** The only statuses that judge the content itself, which a repeat cannot change. */
const INVALID = new Set([400, 422])

/**
 * Refusals that say nothing about the item. A wrong URL or an expired key meets every item alike, and is mended by
 * a deploy: rejecting on it would park the whole backlog.
 */
const NOT_NOW = new Set([
  ...[401, 402, 403, 407, 451], // the account or its credentials
  ...[404, 405, 406, 410, 411, 413, 414, 415, 421, 426, 428, 431], // the address, or the request's form or size
  ...[408, 409, 412, 423, 424, 425, 429], // timing
])

/**
 * The default reading of an HTTP status, with `Retry-After` if it is given the headers. A redirect, or a status
 * that it does not know, is `uncertain`. It cannot see that a body is unreadable, as `outcomeOfResponse` does.
 *
 * @example
 * outcomeOfStatus(429, new Headers({ 'retry-after': '30' })) // { status: 'retry', afterSeconds: 30, detail: 'HTTP 429' }
 */
export function outcomeOfStatus(status: number, headers?: Pick<Headers, 'get'>): Outcome {
  if (TAKEN.has(status)) return accepted()
  if (INVALID.has(status)) return rejected(`HTTP ${status}`)
  if (NOT_NOW.has(status) || (status >= 500 && status <= 599)) {
    return retry(parseRetryAfter(headers?.get('retry-after'), headers?.get('date')), `HTTP ${status}`)
  }
  return uncertain(`unexpected HTTP ${status}`)
}
