import { ACTIONS, actionsFor, type ItemPage, type StoredItem } from '@meterstone/outbox'
import { html } from 'hono/html'
import { link, type Site } from '../site.js'
import { empty, heading } from '../view/blocks.js'
import { pager } from '../view/controls.js'
import { type Column, table } from '../view/table.js'
import { type Content, grouped, type Html, tenantLink, userText } from '../view/text.js'
import { moment } from '../view/time.js'
import { type Decision, decisionFields } from './decision.js'
import { type Filter, filterTabs, tenantFilter } from './filter.js'
import { stateBadges } from './states.js'

interface Listing extends ItemPage {
  filter: Filter
  destinations: string[]
}

export function listView(site: Site, listing: Listing, decision: Decision): Content {
  const { items, filter, destinations } = listing
  return [
    heading('Items', tenantFilter(site, filter)),
    filterTabs(site, filter, destinations),
    items.length === 0 ? noItems(site, filter) : itemForm(site, listing, decision),
  ]
}

function itemForm(site: Site, { items, next, filter }: Listing, decision: Decision): Html {
  const actions = ACTIONS.filter((action) => items.some((item) => actionsFor(item).includes(action)))
  const picks = actions.length > 0 ? [pickColumn(decision)] : []
  return html`<form class="stack" method="post" action="${link(site, '/items', filter)}">
    ${actions.length > 0 && html`<p class="quiet">Tick parked or late items, then <a href="#decision">resolve them below</a>.</p>`}
    ${table('Items', items, [...picks, ...itemColumns(site)])}
    ${pager(filter.after, next, (after) => link(site, '/items', { ...filter, after }))}
    ${actions.length > 0 && decisionFields(html`Resolve the ticked items <output></output>`, actions, decision)}
  </form>`
}

function pickColumn({ ids }: Decision): Column<StoredItem> {
  return {
    name: 'Tick',
    kind: 'pick',
    head: html`<label hidden><input type="checkbox" id="all"><span>Tick all</span></label>`,
    cell: (item) =>
      actionsFor(item).length > 0 &&
      html`<input type="checkbox" name="id" value="${item.id}" aria-label="Item ${item.id}" ${ids.includes(item.id) && 'checked'}>`,
  }
}

function itemColumns(site: Site): Column<StoredItem>[] {
  return [
    { name: 'Item', cell: ({ id }) => html`<a class="id" href="${link(site, `/items/${id}`)}">#${id}</a>` },
    { name: 'State', cell: stateBadges },
    { name: 'Destination', cell: ({ destination }) => userText(destination) },
    { name: 'Tenant', cell: ({ tenantKey }) => tenantLink(site, tenantKey) },
    { name: 'Feature', cell: ({ feature }) => userText(feature) },
    { name: 'Quantity', kind: 'number', cell: ({ quantity }) => grouped(quantity) },
    { name: 'Dated', cell: ({ timestamp }) => moment(timestamp) },
    {
      name: 'Reason',
      kind: 'prose',
      cell: ({ reason }) => reason && html`<span class="clipped">${userText(reason)}</span>`,
    },
  ]
}

function noItems(site: Site, { destination, state, tenant, after }: Filter): Html {
  if (destination ?? state ?? tenant ?? after) {
    const title = `No ${after ? 'more ' : ''}${state ? `${state} ` : ''}items here`
    const start = after && html`<a href="${link(site, '/items', { destination, state, tenant })}">First page</a> · `
    return empty(title, html`${start}<a href="${link(site, '/items')}">Show all items</a>`)
  }
  const advice = html`A worker makes them from usage, once your app calls <code>outbox.start()</code> or <code>outbox.drain()</code>.`
  return empty('No items yet', advice)
}
