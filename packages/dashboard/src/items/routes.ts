import { show } from '@meterstone/core/internal'
import { type Context, Hono } from 'hono'
import { type Failure, failureOf, notFound } from '../failure.js'
import { link, type QueryValues, type Site } from '../site.js'
import { page } from '../view/page.js'
import { checkDecision, type Decision, outcomeNotice, readDecision, UNDECIDED } from './decision.js'
import { PAGE_SIZES, readFilter } from './filter.js'
import { itemView } from './item.js'
import { listView } from './list.js'

type Draw = (c: Context, decision?: Decision, failure?: Failure) => Promise<Response>

/** A form is posted to its own page, so that a refusal can show it again as it was filled in. */
export function itemRoutes(site: Site, onResolved: () => void): Hono {
  const { outbox } = site

  const drawList: Draw = async (c, decision = UNDECIDED, failure) => {
    const filter = readFilter(c)
    const { destination, state, tenant: tenantKey, after, limit = PAGE_SIZES[0] } = filter
    const [found, destinations] = await Promise.all([
      outbox.list({ destination, state, tenantKey, after, limit: Number(limit) }),
      outbox.destinations(),
    ])
    const list = listView(site, { ...found, filter, destinations: destinations.map(({ name }) => name) }, decision)
    const content = [outcomeNotice(c, failure?.message), list]
    return c.html(page(site, { title: 'Items', section: 'Items' }, content), failure?.status)
  }

  const drawItem: Draw = async (c, decision = UNDECIDED, failure) => {
    const id = c.req.param('id') ?? ''
    const item = await outbox.item(id)
    if (!item) throw notFound(`There is no item ${show(id)}. If it was settled, it may have been pruned.`)
    const content = [outcomeNotice(c, failure?.message), itemView(site, item, decision)]
    return c.html(page(site, { title: `Item ${item.id}`, section: 'Items' }, content), failure?.status)
  }

  async function resolve(c: Context, draw: Draw, path: string, parameters: QueryValues): Promise<Response> {
    const decision = await readDecision(c)
    try {
      const done = checkDecision(decision)
      const { resolved: count } = await outbox.resolve(decision.ids, done, { note: decision.note })
      onResolved()
      return c.redirect(link(site, path, { ...parameters, done, count }), 303)
    } catch (error) {
      return draw(c, decision, failureOf(site, error))
    }
  }

  return new Hono()
    .get('/items', (c) => drawList(c))
    .post('/items', (c) => resolve(c, drawList, '/items', readFilter(c)))
    .get('/items/:id', (c) => drawItem(c))
    .post('/items/:id', (c) => resolve(c, drawItem, c.req.path, {}))
}
