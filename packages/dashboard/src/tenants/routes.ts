import { printable, show } from '@meterstone/core/internal'
import { Hono } from 'hono'
import { notFound } from '../failure.js'
import { textParameter } from '../parameters.js'
import type { Site } from '../site.js'
import { readDays } from '../usage/days.js'
import { readEvents } from '../usage/events.js'
import { readHolds } from '../usage/holds.js'
import { readPeriods } from '../usage/periods.js'
import { searchTenants } from '../usage/search.js'
import { page } from '../view/page.js'
import { searchView } from './search.js'
import { tenantView } from './tenant.js'

export function tenantRoutes(site: Site): Hono {
  const { database, outbox } = site
  return new Hono()
    .get('/tenants', async (c) => {
      const [text, after] = [textParameter(c, 'q'), textParameter(c, 'after')]
      const found = await searchTenants(database, text ?? '', after)
      return c.html(page(site, { title: 'Tenants', section: 'Tenants' }, searchView(site, text, after, found)))
    })
    .get('/tenant', async (c) => {
      const [tenantKey = '', after] = [textParameter(c, 'key'), textParameter(c, 'after')]
      const [periods, features, holds, events] = await Promise.all([
        readPeriods(database, tenantKey),
        readDays(database, outbox.clock.today(), tenantKey),
        readHolds(database, tenantKey),
        readEvents(database, tenantKey, after),
      ])
      if (periods.length === 0) throw notFound(`No usage is stored for the tenant ${show(tenantKey)}.`)
      const content = tenantView(site, { tenantKey, periods, features, holds, events, after })
      return c.html(page(site, { title: printable(tenantKey), section: 'Tenants' }, content))
    })
}
