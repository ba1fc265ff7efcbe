import { printable, show } from '@meterstone/core/internal'
import { Hono } from 'hono'
import { notFound } from '../failure.js'
import { textParameter } from '../parameters.js'
import { byFeature, recentDays } from '../recent-days.js'
import type { Site } from '../site.js'
import { page } from '../view/page.js'
import { searchView } from './search.js'
import { PERIODS_SHOWN, tenantView } from './tenant.js'

const TENANTS_A_PAGE = 50
const EVENTS_A_PAGE = 20
/** The periods shown of several hundred features. */
const MAX_PERIODS = 10_000

export function tenantRoutes(site: Site): Hono {
  const { queries, outbox } = site
  return new Hono()
    .get('/tenants', async (c) => {
      const [text, after] = [textParameter(c, 'q'), textParameter(c, 'after')]
      const found = await queries.tenants({ search: text, after, limit: TENANTS_A_PAGE })
      return c.html(page(site, { title: 'Tenants', section: 'Tenants' }, searchView(site, text, after, found)))
    })
    .get('/tenant', async (c) => {
      const [tenantKey = '', after] = [textParameter(c, 'key'), textParameter(c, 'after')]
      const days = recentDays(outbox.clock.today())
      const [{ periods }, totals, holds, events, known] = await Promise.all([
        queries.periods({ tenantKey, latest: PERIODS_SHOWN, limit: MAX_PERIODS }),
        queries.dailyTotals({ tenantKey, ...days }),
        queries.holds({ tenantKey }),
        queries.events({ tenantKey, after, limit: EVENTS_A_PAGE }),
        queries.features(),
      ])
      if (periods.length === 0) throw notFound(`No usage is stored for the tenant ${show(tenantKey)}.`)
      const features = byFeature(totals, days.from, known)
      const content = tenantView(site, { tenantKey, periods, features, holds, events, after })
      return c.html(page(site, { title: printable(tenantKey), section: 'Tenants' }, content))
    })
}
