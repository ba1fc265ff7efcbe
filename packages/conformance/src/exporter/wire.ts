import type { Item } from '@meterstone/exporter-kit'
import { Unsupported } from './finding.js'
import type { SentRequest } from './harness.js'
import type { Trial } from './trial.js'

/** The requests for an item, in an area that cannot do without them. */
export async function mustSee(trial: Trial, item: Item): Promise<readonly SentRequest[]> {
  const requests = await trial.sent(item)
  if (!requests) throw new Unsupported('the harness has no sent() to show what crossed the wire')
  return requests
}

/** A request's body as text. A fake in the same process may well record bytes, or the object that it was passed. */
export function bodyOf({ body }: { body: unknown }): string {
  if (typeof body === 'string') return body
  if (body instanceof Uint8Array) return Buffer.from(body).toString('latin1')
  return body instanceof URLSearchParams ? String(body) : String(JSON.stringify(body))
}
