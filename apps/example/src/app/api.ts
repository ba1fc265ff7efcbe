// Step 3. The API: count each request, and let each customer read their own usage.
import { StoreError } from '@meterstone/postgres'
import { type Context, Hono } from 'hono'
import { bearerAuth } from 'hono/bearer-auth'
import { bodyLimit } from 'hono/body-limit'
import { HTTPException } from 'hono/http-exception'
import { complete } from './complete.js'
import { MAX_BODY_BYTES, validCompletion } from './completion-request.js'
import type { ApiMeter } from './meter.js'
import type { Model } from './model.js'
import type { Customer, Customers } from './plans.js'

type Api = Hono<{ Variables: { customer: Customer } }>

export function createApi(meter: ApiMeter, customers: Customers, model: Model): Api {
  const api: Api = new Hono()

  api.use(
    bearerAuth({
      async verifyToken(apiKey, c: Context) {
        const customer = await customers.byApiKey(apiKey)
        c.set('customer', customer)
        return customer !== undefined
      },
    }),
  )

  api.post('/completions', bodyLimit({ maxSize: MAX_BODY_BYTES }), validCompletion, async (c) => {
    const response = await complete(c, { meter, model, customer: c.var.customer, ...c.req.valid('json') })
    // Requests have no limit, so they need no hold: `track` adds to a sum in memory and returns at once.
    if (response.ok) meter.track(c.var.customer, 'requests')
    return response
  })

  api.get('/usage', async (c) => c.json(await meter.usage(c.var.customer, 'tokens')))

  api.onError((error, c) => {
    if (error instanceof HTTPException) return error.getResponse()
    console.error(error.message)
    // With the database away, `reserve` rejects rather than let work through unchecked.
    return error instanceof StoreError ? c.json({ error: 'unavailable' }, 503) : c.json({ error: 'internal' }, 500)
  })

  return api
}
