import { printable } from '@meterstone/core/internal'
import type { EventPage, LiveHolds, PeriodUsage, UsageEvent } from '@meterstone/postgres/pg'
import { html } from 'hono/html'
import { DAYS_SHOWN, type FeatureDays } from '../recent-days.js'
import { link, type Site } from '../site.js'
import { badge, empty, heading, section } from '../view/blocks.js'
import { chart } from '../view/chart.js'
import { pager } from '../view/controls.js'
import { table } from '../view/table.js'
import { type Content, dimensionsText, grouped, type Html, userText } from '../view/text.js'
import { moment, period } from '../view/time.js'

/** A year of months, and the one before to compare. */
export const PERIODS_SHOWN = 13

interface Tenant {
  tenantKey: string
  periods: PeriodUsage[]
  features: FeatureDays[]
  holds: LiveHolds[]
  events: EventPage
  /** Where the page of events starts. */
  after: string | undefined
}

export function tenantView(site: Site, { tenantKey, periods, features, holds, events, after }: Tenant): Content {
  const related = html`<nav class="pager" aria-label="More on this tenant">
    <a class="button" href="${link(site, '/items', { tenant: tenantKey })}">Its items</a>
    <a class="button" href="${link(site, '/reconciliation', { tenant: tenantKey })}">Reconcile it</a>
  </nav>`
  const eventPager = pager(
    after,
    events.next,
    (next) => `${link(site, '/tenant', { key: tenantKey, after: next })}#events`,
  )
  return [
    heading(userText(printable(tenantKey)), related),
    section('Daily usage', null, charts(features)),
    section('Periods', `Up to ${PERIODS_SHOWN} for each feature`, periodTable(periods, site.outbox.clock.now())),
    section('Holds', null, holdTable(holds)),
    section(
      'Events and corrections',
      'The last recorded first',
      html`<div class="stack" id="events">${eventTable(events.events)}${eventPager}</div>`,
    ),
  ]
}

function charts(features: FeatureDays[]): Html {
  if (features.length === 0) return empty(`No usage in the last ${DAYS_SHOWN} days`, 'Earlier periods are below.')
  return html`<div class="charts">${features.map((days) => html`<div class="card">${chart(days)}</div>`)}</div>`
}

function periodTable(periods: PeriodUsage[], now: Date): Html {
  const isCurrent = (row: PeriodUsage): boolean => row.periodStart <= now && now < row.periodEnd
  const newestFirst = periods.toSorted((a, b) => b.periodStart.getTime() - a.periodStart.getTime())
  return table('Periods', newestFirst, [
    { name: 'Period', kind: 'prose', cell: (row) => html`${period(row)} ${isCurrent(row) && badge('current')}` },
    { name: 'Feature', cell: ({ feature }) => userText(feature) },
    { name: 'Used', kind: 'number', cell: ({ used }) => grouped(used) },
  ])
}

function holdTable(holds: LiveHolds[]): Html {
  if (holds.length === 0) return empty('No live holds', 'A hold sets quota aside while work runs.')
  return table('Holds', holds, [
    { name: 'Feature', cell: ({ feature }) => userText(feature) },
    { name: 'Next to lapse', cell: ({ nextLapse }) => moment(nextLapse) },
    { name: 'Holds', kind: 'number', cell: ({ count }) => grouped(count) },
    { name: 'Held', kind: 'number', cell: ({ held }) => grouped(held) },
  ])
}

function eventTable(events: UsageEvent[]): Html {
  if (events.length === 0) return empty('No events', 'Usage that is tracked, or committed from a hold, has none.')
  const detail = ({ corrects, dimensions, properties }: UsageEvent): Content => [
    corrects !== null && html`${badge('correction')} of ${userText(corrects)} `,
    dimensions !== null && html`${dimensionsText(dimensions)} `,
    properties !== null && html`<code class="long">${userText(properties)}</code>`,
  ]
  return table('Events and corrections', events, [
    { name: 'Event', cell: ({ id }) => userText(id) },
    { name: 'Occurred', cell: ({ occurredAt }) => moment(occurredAt) },
    { name: 'Feature', cell: ({ feature }) => userText(feature) },
    {
      name: 'Quantity or value',
      kind: 'number',
      cell: ({ quantity, value }) => (value === null ? grouped(quantity) : userText(value)),
    },
    { name: 'Detail', kind: 'prose', cell: detail },
  ])
}
