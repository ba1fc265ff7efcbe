import { actionsFor, type HistoryEntry, type StoredItem } from '@meterstone/outbox'
import { html } from 'hono/html'
import { link, type Site } from '../site.js'
import { empty, facts, heading, section } from '../view/blocks.js'
import { table } from '../view/table.js'
import { type Content, counted, dimensionsText, grouped, type Html, tenantLink, userText } from '../view/text.js'
import { moment, period } from '../view/time.js'
import { type Decision, decisionFields } from './decision.js'
import { STATES, stateBadges } from './states.js'

export function itemView(site: Site, item: StoredItem, decision: Decision): Content {
  const actions = actionsFor(item)
  const meaning = html`<p class="quiet">${STATES[item.late ? 'late' : item.state].meaning}</p>`
  return [
    heading(html`Item ${item.id} ${stateBadges(item)}`, meaning),
    html`<div class="card">${itemFacts(site, item)}</div>`,
    section('Body', 'Exactly as it is sent', html`<pre class="card">${item.body}</pre>`),
    section('Attempts and decisions', `${counted(item.attempts, 'attempt')} in all`, history(item.history)),
    actions.length > 0 &&
      html`<form method="post" action="${link(site, `/items/${item.id}`)}">
        <input type="hidden" name="id" value="${item.id}">${decisionFields('Resolve this item', actions, decision)}
      </form>`,
  ]
}

function itemFacts(site: Site, item: StoredItem): Html {
  const { destination, reason, ref, firstAttemptAt, dueAt, settledAt } = item
  return facts('facts', {
    Tenant: tenantLink(site, item.tenantKey),
    Usage: html`${grouped(item.quantity)} ${userText(item.feature)}`,
    Dimensions: item.dimensions && dimensionsText(item.dimensions),
    Destination: html`<a href="${link(site, '/items', { destination })}">${userText(destination)}</a>`,
    Kind: item.subjectKind,
    Period: period(item),
    Dated: moment(item.timestamp),
    Staged: moment(item.stagedAt),
    'First attempt': firstAttemptAt && moment(firstAttemptAt),
    'Next attempt': dueAt && moment(dueAt),
    Settled: settledAt && moment(settledAt),
    Identifier: html`<code>${item.identifier}</code>`,
    "Provider's reference": ref && html`<code>${userText(ref)}</code>`,
    Reason: reason && userText(reason),
    Resending: item.refused && 'Not possible: the provider would take it for a repeat.',
  })
}

function history(entries: HistoryEntry[]): Html {
  if (entries.length === 0) return empty('Nothing to show', 'No attempt has failed, and no decision was needed.')
  return table('Attempts and decisions', entries, [
    { name: 'When', cell: ({ at }) => moment(at) },
    { name: 'What', cell: ({ kind }) => kind },
    { name: 'Reason or note', kind: 'prose', cell: ({ detail }) => detail && userText(detail) },
  ])
}
