import type { Usage } from '@meterstone/core'
import type { Company } from '../customers.js'
import { countWords } from '../model.js'

const PROMPT = 'Write a short note on the care of anvils'

export type Reply =
  | { ending: 'complete' | 'aborted'; tokensRead: number }
  | { ending: 'refused'; retryAfterSeconds: number; resetsAt: string }

interface Ask {
  maxTokens: number
  hangUpAfterTokens?: number
  /** Called once the reply has begun, before it is read. */
  onStart?(): Promise<void>
}

/** What a customer's own code would do: call the API over HTTP. */
export interface Client {
  ask(company: Company, ask: Ask): Promise<Reply>
  usage(company: Company): Promise<Omit<Usage, 'period'>>
}

export function createClient(url: string): Client {
  async function call({ apiKey }: Company, path: string, init?: RequestInit): Promise<Response> {
    const headers = { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' }
    const response = await fetch(`${url}/v1${path}`, { ...init, headers })
    if (response.ok || response.status === 429) return response
    throw new Error(`The API answered HTTP ${response.status}: ${await response.text()}`)
  }

  return {
    async ask(company, { maxTokens, hangUpAfterTokens = Number.POSITIVE_INFINITY, onStart }) {
      const body = JSON.stringify({ prompt: PROMPT, maxTokens })
      const response = await call(company, '/completions', { method: 'POST', body })
      if (response.status === 429) {
        const { resetsAt } = (await response.json()) as { resetsAt: string }
        return { ending: 'refused', retryAfterSeconds: Number(response.headers.get('retry-after')), resetsAt }
      }

      await onStart?.()
      let text = ''
      for await (const chunk of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
        text += chunk
        // Leaving the loop cancels the body, which closes the connection.
        if (countWords(text) >= hangUpAfterTokens) return { ending: 'aborted', tokensRead: countWords(text) }
      }
      return { ending: 'complete', tokensRead: countWords(text) }
    },

    usage: async (company) => (await call(company, '/usage')).json() as Promise<Usage>,
  }
}
