import type { JsonObject } from '@meterstone/core'
import { isPlainObject, messageOf } from '@meterstone/core/internal'
import { type Outcome, uncertain } from '../outcome.js'
import { redact } from '../redact.js'
import { outcomeOfStatus } from './status.js'

/** Reads a provider's JSON reply. It returns `undefined` for any that it does not recognise. */
export type ReplyReader = (reply: JsonObject, status: number) => Outcome | undefined

/** Successes that are whole without a body. */
const MAY_BE_EMPTY = new Set([202, 204])

/**
 * Reads a `fetch` response. `read` has the first word on a JSON object; what it does not recognise goes by
 * `outcomeOfStatus`, except that nothing becomes final on a body that was not understood. So a proxy's HTML page
 * is `uncertain`, be it a 200 or a 400, and so is a success that `read` does not recognise. It never rejects.
 *
 * @example
 * await outcomeOfResponse(Response.json({ id: 'evt_1' }), ({ id }, status) =>
 *   status === 200 && typeof id === 'string' ? accepted(id) : undefined,
 * ) // { status: 'accepted', ref: 'evt_1' }
 */
export async function outcomeOfResponse(response: Response, read: ReplyReader): Promise<Outcome> {
  const { status, headers } = response
  const byStatus = outcomeOfStatus(status, headers)
  const unreadable = (why: string): Outcome =>
    byStatus.status === 'retry' ? byStatus : uncertain(redact(`HTTP ${status} with an unreadable body: ${why}`))

  try {
    const text = await response.text()
    if (text === '' && MAY_BE_EMPTY.has(status)) return byStatus
    const reply = parseObject(text)
    if (!reply) return unreadable('not a JSON object')
    return read(reply, status) ?? (byStatus.status === 'accepted' ? unreadable('not a known reply') : byStatus)
  } catch (error) {
    return unreadable(messageOf(error))
  }
}

function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text)
    return isPlainObject(value) ? (value as JsonObject) : undefined
  } catch {
    // The parser's message quotes the body, which may echo the request's credentials.
    return undefined
  }
}
