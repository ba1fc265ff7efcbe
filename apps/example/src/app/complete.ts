// Step 4. A quota on a streamed reply: hold the most that it could cost, then commit what it did cost.
import type { Refusal } from '@meterstone/core'
import type { Context } from 'hono'
import { streamText } from 'hono/streaming'
import type { CompletionRequest } from './completion-request.js'
import type { ApiMeter } from './meter.js'
import type { Model } from './model.js'
import type { Customer } from './plans.js'

interface Completion extends CompletionRequest {
  meter: ApiMeter
  model: Model
  customer: Customer
}

export async function complete(c: Context, completion: Completion): Promise<Response> {
  const { meter, model, customer, prompt, maxTokens } = completion
  const { signal } = c.req.raw
  const promptTokens = model.countTokens(prompt)

  // The database decides, so requests in parallel, on any number of servers, cannot share the same last tokens.
  const hold = await meter.reserve(customer, 'tokens', promptTokens + maxTokens)
  if (!hold.allowed) return refuse(c, hold, meter.clock.now())

  return streamText(c, async (stream) => {
    // Wakes a write that is waiting for a client who has gone.
    signal.addEventListener('abort', () => stream.abort())
    let replyTokens = 0
    try {
      for await (const token of model.stream(prompt, { maxTokens, signal })) {
        replyTokens += 1
        await stream.write(token)
      }
    } catch (error) {
      if (!signal.aborted) throw error
    } finally {
      // However the stream ended, what was made is counted and the rest of the hold is freed.
      // If the database is away just now, the meter keeps the quantity and goes on trying.
      await hold.commit(promptTokens + replyTokens).catch((error) => console.error(error.message))
    }
  })
}

function refuse(c: Context, { limit, remaining, period }: Refusal, now: Date): Response {
  const secondsLeft = Math.ceil((period.end.getTime() - now.getTime()) / 1000)
  c.header('Retry-After', String(Math.max(0, secondsLeft)))
  return c.json({ error: 'quota_exceeded', limit, remaining, resetsAt: period.end }, 429)
}
