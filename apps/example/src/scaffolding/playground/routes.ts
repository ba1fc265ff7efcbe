import { readFile } from 'node:fs/promises'
import { Hono } from 'hono'
import { secureHeaders } from 'hono/secure-headers'
import { COMPANIES } from '../customers.js'
import { FAULTS, type Fault, inTurn } from '../provider/faults.js'
import { readTotals } from '../totals.js'
import type { World } from '../world.js'

const PUBLIC = new URL('../../../public/', import.meta.url)
const FILES = [
  { path: '/', name: 'index.html', type: 'text/html' },
  { path: '/playground.css', name: 'playground.css', type: 'text/css' },
  { path: '/playground.js', name: 'playground.js', type: 'text/javascript' },
]

/** The page, the state that it polls, and the fault switches. Its prompts go to the real API. */
export function playgroundRoutes(world: World): Hono {
  const routes = new Hono()
  const switchedOn = new Set<Fault>()
  const ownOriginOnly = secureHeaders({ contentSecurityPolicy: { defaultSrc: ["'self'"], imgSrc: ['data:'] } })

  for (const { path, name, type } of FILES) {
    routes.get(path, ownOriginOnly, async (c) =>
      c.body(await readFile(new URL(name, PUBLIC), 'utf8'), 200, { 'Content-Type': `${type}; charset=utf-8` }),
    )
  }

  routes.get('/playground/state', async (c) =>
    c.json({
      customers: await Promise.all(
        COMPANIES.map(async (company) => ({ ...company, usage: await world.meter.usage(company, 'tokens') })),
      ),
      totals: await readTotals(world),
      items: (await world.outbox.status()).destinations.billing,
      faults: Object.entries(FAULTS).map(([name, fault]) => ({ name, ...fault, on: switchedOn.has(name as Fault) })),
    }),
  )

  routes.on(['PUT', 'DELETE'], '/playground/faults/:name', (c) => {
    const name = c.req.param('name') as Fault
    if (!Object.hasOwn(FAULTS, name)) return c.text(`The faults are ${Object.keys(FAULTS).join(', ')}.`, 404)
    if (c.req.method === 'PUT') switchedOn.add(name)
    else switchedOn.delete(name)
    world.provider.failBy(inTurn([...switchedOn]))
    return c.body(null, 204)
  })

  return routes
}
