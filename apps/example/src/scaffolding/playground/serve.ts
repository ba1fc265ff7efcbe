import { once } from 'node:events'
import { Hono } from 'hono'
import { DASHBOARD_PATH, dashboardRoutes } from '../../app/dashboard.js'
import { listen } from '../listen.js'
import { reasonOf } from '../reason.js'
import type { World } from '../world.js'
import { HISTORY_DAYS, seedHistory } from './history.js'
import { localOnly } from './local-only.js'
import { playgroundRoutes } from './routes.js'

/** Serves the API, the playground and the dashboard until `signal` aborts. */
export async function servePlayground(world: World, port: number, signal: AbortSignal): Promise<void> {
  // Whoever can reach loopback is an operator here. Your own app must ask who they are.
  const dashboard = dashboardRoutes(world.outbox, () => 'operator')
  const site = new Hono()
    .use(localOnly)
    .route('/', world.routes)
    .route('/', playgroundRoutes(world))
    .route('/', dashboard)

  // The port is taken first, so that a clash shows at once. Requests are turned away while the clock is in the past.
  let isReady = false
  const starting = (): Response => new Response('Still starting. Try again in a moment.', { status: 503 })
  const server = await listen((request) => (isReady ? site.fetch(request) : starting()), port).catch(
    (error: unknown) => {
      throw new Error(`Cannot serve: ${reasonOf(error)}. Choose another port with --port.`)
    },
  )

  try {
    console.log(`Making up ${HISTORY_DAYS} days of history, in which three items get parked for you to settle…`)
    await seedHistory(world, signal)
    world.outbox.start()
    isReady = true
    console.log(`\n  Playground  ${server.url}/\n  Dashboard   ${server.url}${DASHBOARD_PATH}\n\nPress Ctrl-C to stop.`)
    if (!signal.aborted) await once(signal, 'abort')
    console.log('\nStopping.')
  } finally {
    await server.close()
  }
}
