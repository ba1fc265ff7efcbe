import { validator } from 'hono/validator'

/** A prompt of a few pages. */
export const MAX_BODY_BYTES = 16 * 1024
/** Keeps a reply far shorter than a hold's five minutes. Longer work calls `hold.renew()`, or uses `withQuota`. */
const MAX_TOKENS = 1000
const DEFAULT_TOKENS = 200

export interface CompletionRequest {
  prompt: string
  maxTokens: number
}

export const validCompletion = validator('json', (body, c) => {
  const { prompt, maxTokens = DEFAULT_TOKENS } = body ?? {}
  const invalid = (message: string): Response => c.json({ error: 'invalid_request', message }, 400)

  if (typeof prompt !== 'string' || prompt.trim() === '') {
    return invalid('Send application/json with a prompt that is not empty')
  }
  if (!Number.isInteger(maxTokens) || maxTokens < 1 || maxTokens > MAX_TOKENS) {
    return invalid(`maxTokens must be a whole number from 1 to ${MAX_TOKENS}`)
  }
  return { prompt, maxTokens } as CompletionRequest
})
