import type { DestinationInfo, Reconciliation } from '@meterstone/outbox'
import { html } from 'hono/html'
import { link, type Site } from '../site.js'
import { ageOf, empty, heading, notice, section, whenReady } from '../view/blocks.js'
import { pager, searchForm, type Tab, tabs } from '../view/controls.js'
import { type Content, counted, grouped, type Html, userText } from '../view/text.js'
import { monthName } from '../view/time.js'
import { differencesOf, type Findings } from './findings.js'
import { addMonths, type Scope } from './scope.js'
import { keyOf } from './survey.js'
import { counterTable, totalTable } from './tables.js'

interface Report {
  scope: Scope
  after: string | undefined
  /** Whether the destination has a `providerTotal` in this process. */
  canAsk: boolean
  destinations: DestinationInfo[]
  findings: Findings
}

export function reconciliationView(site: Site, report: Report): Content {
  const { tenant, ...kept } = report.scope
  const { books, listed } = report.findings
  const action = link(site, '/reconciliation')
  const search = searchForm({
    action,
    name: 'tenant',
    value: tenant,
    label: "A tenant's whole key",
    button: 'Filter',
    kept,
  })
  const top = [heading('Reconciliation', search), scopeTabs(site, report)]
  if (books.result?.value.counters === 0 && !books.failure) {
    return [top, empty('Nothing was counted', `No period with usage overlaps ${monthName(kept.month)}.`)]
  }
  const now = site.outbox.clock.now()
  return [
    top,
    section(
      'Differences',
      ageOf(books, now),
      html`<div class="stack">${differences(site, report)}${coverage(site, report)}</div>`,
    ),
    section(
      'Totals',
      ageOf(books, now),
      whenReady(books, 'Adding up the books', ({ totals }) => totalTable(totals)),
    ),
    section(
      'Other counters',
      ageOf(listed, now),
      whenReady(listed, 'Reading counters', (found) => others(site, report, found)),
    ),
  ]
}

function scopeTabs(site: Site, { scope, destinations }: Report): Html {
  const tab = (label: Content, key: 'month' | 'destination', value: string): Tab => ({
    label,
    href: link(site, '/reconciliation', { ...scope, [key]: value }),
    current: scope[key] === value,
  })
  const months = [-1, 0, 1]
    .map((offset) => addMonths(scope.month, offset))
    .filter((month) => month <= site.outbox.clock.today() || month <= scope.month)
  return html`<div class="filters">
    <div><span class="quiet">Month</span>${tabs(
      'Month',
      months.map((month) => tab(monthName(month), 'month', month)),
    )}</div>
    <div><span class="quiet">Destination</span>${tabs(
      'Destination',
      destinations.map(({ name }) => tab(userText(name), 'destination', name)),
    )}</div>
  </div>`
}

function differences(site: Site, { scope, findings }: Report): Html {
  const { books, listed, sweep } = findings
  const found = differencesOf(findings)
  const differing = Math.max(books.result?.value.differing ?? 0, sweep?.result?.value.differing ?? 0)
  const cutShort = [books, sweep].some(
    (part) => part?.result && part.result.value.differing > part.result.value.differences.length,
  )
  const complete = books.result && listed.result
  return html`<div class="stack">
    ${found.length > 0 && counterTable(site, 'Differences', scope.destination, found)}
    ${cutShort && notice('warn', html`At least ${grouped(differing)} counters differ. <code>meterstone reconcile --problems</code> lists them all.`)}
    ${!complete && notice('plain', (books.failure ?? listed.failure) ? 'The check did not finish. The reason is below.' : 'Still looking for differences…')}
    ${complete && found.length === 0 && notice('good', 'No differences were found.')}
  </div>`
}

/** Says how much of the provider's side was compared, and offers the rest. */
function coverage(site: Site, { scope, canAsk, after, findings: { books, listed, sweep } }: Report): Html {
  if (!canAsk) {
    return html`<p class="quiet">The provider was not asked, as this destination has no <code>providerTotal</code> here.</p>`
  }
  const all = books.result ? `all ${counted(books.result.value.counters, 'counter')}` : 'every counter'
  let said: Content = 'The provider was asked only about the counters on this page, and may differ on others.'
  if (sweep?.working) said = `Asking the provider about ${all}. This goes on if you leave the page.`
  else if (sweep?.failure) said = html`Asking the provider about ${all} failed. ${userText(sweep.failure)}`
  else if (sweep) said = html`The provider was asked about ${all}. ${ageOf(sweep, site.outbox.clock.now())}.`
  else if (after === undefined && listed.result?.value.next === null) said = `The provider was asked about ${all}.`
  return html`<form class="heading" method="post" action="${link(site, '/reconciliation', scope)}">
    <p class="quiet">${said}</p><button ${sweep?.working && 'disabled'}>Ask the provider about all</button>
  </form>`
}

function others(site: Site, { scope, after, findings }: Report, { counters, next }: Reconciliation): Content {
  const shown = new Set(differencesOf(findings).map(keyOf))
  const rest = counters.filter((counter) => !shown.has(keyOf(counter)))
  return [
    rest.length > 0
      ? counterTable(site, 'Other counters', scope.destination, rest)
      : empty('None on this page', 'Counters that differ are listed above.'),
    pager(after, next, (cursor) => link(site, '/reconciliation', { ...scope, after: cursor })),
  ]
}
