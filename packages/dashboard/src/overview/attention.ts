import type { Concern } from '@meterstone/outbox'
import { html } from 'hono/html'
import { link, type Site } from '../site.js'
import { type Html, userText } from '../view/text.js'
import { type Standing, wordingOf } from './concerns.js'

/** The first thing on the overview: whether anything needs a person. */
export function attention(site: Site, concerns: Concern[], standings: Standing[]): Html {
  if (concerns.length === 0) {
    const detail = standings.some(({ failing, failingTenants }) => failing || failingTenants.length > 0)
      ? 'Some calls to a provider are failing, and will be tried again.'
      : 'No item is parked or late, and no tenant is blocked.'
    return html`<section class="verdict good"><h1>Nothing needs a person</h1><p>${detail}</p></section>`
  }
  const line = (concern: Concern): Html => {
    const { destination } = concern
    const { what, why, state } = wordingOf(
      concern,
      standings.find(({ name }) => name === destination),
    )
    const href = state
      ? link(site, '/items', { destination, state })
      : `#destination-${encodeURIComponent(destination)}`
    return html`<li><a href="${href}">${what}</a> for ${userText(destination)}. <span class="quiet">${userText(why)}</span></li>`
  }
  return html`<section class="verdict warn">
    <h1>A person is needed</h1>
    <ul>${concerns.map(line)}</ul>
  </section>`
}
