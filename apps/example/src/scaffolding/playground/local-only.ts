import type { MiddlewareHandler } from 'hono'

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i

/**
 * The playground has no sign-in, and listening on loopback is not enough: any page open in the same browser can post
 * to loopback, or point a name of its own at it.
 */
export const localOnly: MiddlewareHandler = async (c, next) => {
  const host = c.req.header('Host') ?? ''
  if (!LOOPBACK_HOST.test(host)) return c.text('Open this at 127.0.0.1 or localhost.', 403)

  // A browser says where a request comes from. A tool such as curl sends neither header.
  const site = c.req.header('Sec-Fetch-Site')
  const origin = c.req.header('Origin')
  const isOwn = site ? site === 'same-origin' : origin === undefined || origin === `http://${host}`
  if (!isOwn && c.req.method !== 'GET' && c.req.method !== 'HEAD')
    return c.text('Cross-site requests are refused.', 403)
  return next()
}
