import type { Access, Authorize } from '../options.js'
import type { Site } from '../site.js'
import { HEADERS } from './headers.js'
import { isSameOrigin } from './same-origin.js'

const REFUSALS: Record<Access, string> = {
  view: 'You are not allowed to see this page.',
  act: 'You are not allowed to act here, so nothing was changed.',
}

/** The answer to a request that may not come in, or null if it may. */
export async function refusalOf(request: Request, authorize: Authorize, site: Site): Promise<Response | null> {
  const access = request.method === 'GET' || request.method === 'HEAD' ? 'view' : 'act'
  let verdict: unknown
  try {
    verdict = await authorize(request, access)
  } catch (error) {
    site.report(error)
  }
  if (isResponse(verdict)) return verdict
  if (verdict !== true) return forbidden(REFUSALS[access])
  if (access === 'act' && !isSameOrigin(request)) {
    return forbidden("This request did not come from the dashboard's own pages, so nothing was changed.")
  }
  return null
}

/** Servers replace the global `Response` with a class of their own, which defeats `instanceof`. */
function isResponse(value: unknown): value is Response {
  return Object.prototype.toString.call(value) === '[object Response]'
}

/** Plain text, since the style sheet may be refused too. */
function forbidden(reason: string): Response {
  return new Response(reason, { status: 403, headers: { ...HEADERS, 'content-type': 'text/plain; charset=utf-8' } })
}
