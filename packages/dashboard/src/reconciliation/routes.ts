import { show } from '@meterstone/core/internal'
import type { DestinationInfo } from '@meterstone/outbox'
import { type Context, Hono } from 'hono'
import { type Cache, createCache } from '../cache.js'
import { notFound } from '../failure.js'
import { textParameter } from '../parameters.js'
import { link, type Site } from '../site.js'
import { empty, heading } from '../view/blocks.js'
import { type Frame, page, WORKING_REFRESH_SECONDS } from '../view/page.js'
import { optionsOf, readMonth, type Scope } from './scope.js'
import { type Survey, survey, surveyBooks } from './survey.js'
import { reconciliationView } from './view.js'

/** Each counter on a page is one call to the provider. */
const PAGE_SIZE = 50
const FRAME: Frame = { title: 'Reconciliation', section: 'Reconciliation' }

export function reconciliationRoutes(site: Site, cache: Cache): Hono {
  const { outbox } = site
  // Apart, so that paging through counters cannot push out hours of work.
  const sweeps = createCache(site)

  function readScope(c: Context, { name }: DestinationInfo): Scope {
    return { destination: name, month: readMonth(c, outbox.clock.today()), tenant: textParameter(c, 'tenant') }
  }

  return new Hono()
    .get('/reconciliation', async (c) => {
      const destinations = await outbox.destinations()
      const chosen = chosenOf(c, destinations)
      if (!chosen) {
        const nothing = empty('No destinations yet', 'There is nothing to compare usage with until the outbox has one.')
        return c.html(page(site, FRAME, [heading(FRAME.title), nothing]))
      }
      const [scope, after, canAsk] = [readScope(c, chosen), textParameter(c, 'after'), chosen.hasProviderTotal]
      const key = JSON.stringify(scope)
      const [listed, books] = await Promise.all([
        cache.get(`page ${key} ${after}`, () => outbox.reconcile({ ...optionsOf(scope), after, limit: PAGE_SIZE })),
        cache.get(`books ${key}`, () => surveyBooks(outbox, scope, canAsk)),
      ])
      const findings = { listed, books, sweep: sweeps.peek<Survey>(key) }
      const refreshSeconds = Object.values(findings).some((part) => part?.working) ? WORKING_REFRESH_SECONDS : undefined
      const content = reconciliationView(site, { scope, after, canAsk, destinations, findings })
      return c.html(page(site, { ...FRAME, refreshSeconds }, content))
    })
    .post('/reconciliation', async (c) => {
      const chosen = chosenOf(c, await outbox.destinations())
      if (!chosen?.hasProviderTotal) throw notFound('This destination has no providerTotal to ask.')
      const scope = readScope(c, chosen)
      cache.expire()
      sweeps.expire()
      await sweeps.get(JSON.stringify(scope), () => survey(outbox, scope, true))
      return c.redirect(link(site, '/reconciliation', scope), 303)
    })
}

/** The destination that the query names, or else the one that is most likely to bill. */
function chosenOf(c: Context, destinations: DestinationInfo[]): DestinationInfo | undefined {
  const name = textParameter(c, 'destination')
  if (name === undefined) {
    const live = destinations.filter(({ retired }) => !retired)
    return live.find(({ hasProviderTotal }) => hasProviderTotal) ?? live[0] ?? destinations[0]
  }
  const named = destinations.find((destination) => destination.name === name)
  if (!named) throw notFound(`There is no destination ${show(name)}.`)
  return named
}
