/** Whether a browser says that the request comes from a page of this origin. No other site can set these headers. */
export function isSameOrigin({ headers, url }: Request): boolean {
  const site = headers.get('sec-fetch-site')
  if (site !== null) return site === 'same-origin'

  // Over plain HTTP a browser sends only Origin. A proxy may have ended TLS, so the schemes are not compared.
  const origin = headers.get('origin') ?? ''
  const host = headers.get('x-forwarded-host')?.split(',')[0]?.trim() ?? new URL(url).host
  return URL.canParse(origin) && new URL(origin).host === host
}
