import { COMPANIES, type Company } from '../customers.js'
import type { Client, Reply } from './client.js'

const CALLERS_FOR_EACH_COMPANY = 4
const REQUESTS_FOR_EACH_CALLER = 10
const HANG_UP_EVERY = 5
const REPORT_EVERY = 32

/** Every company calls at once, on several connections, and some of the callers hang up. */
export async function sendTraffic(client: Client, signal: AbortSignal, report: (line: string) => void): Promise<void> {
  const callers = COMPANIES.flatMap((company) => Array<Company>(CALLERS_FOR_EACH_COMPANY).fill(company))
  const total = callers.length * REQUESTS_FOR_EACH_CALLER
  const endings: Record<Reply['ending'], number> = { complete: 0, aborted: 0, refused: 0 }
  let sent = 0

  async function call(company: Company, caller: number): Promise<void> {
    for (let request = 0; request < REQUESTS_FOR_EACH_CALLER; request += 1) {
      signal.throwIfAborted()
      const hangsUp = (caller + request) % HANG_UP_EVERY === 0
      const { ending } = await client.ask(company, { maxTokens: 150, hangUpAfterTokens: hangsUp ? 8 : undefined })
      endings[ending] += 1
      sent += 1
      if (sent % REPORT_EVERY !== 0) continue
      const { complete, aborted, refused } = endings
      report(
        `${String(sent).padStart(3)} of ${total} requests: ${complete} complete, ${aborted} aborted, ${refused} refused`,
      )
    }
  }

  await Promise.all(callers.map(call))
}
