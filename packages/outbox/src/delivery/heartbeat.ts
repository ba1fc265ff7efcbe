import { list, now, sql } from '@meterstone/postgres/internal'
import type { OutboxContext } from '../context.js'

const MAX_BEAT_MS = 1000
/** A live worker may miss this many beats, less one, before it is taken for dead. */
const BEATS_PER_TAKEOVER = 5

/** Shows life on the claims that this outbox is working on. A claim that it drops, or never heard of, goes silent. */
export interface Heartbeat {
  /** Names this worker to exporters and operators. */
  owner(): string
  has(claimId: string): boolean
  during<Result>(claimId: string, work: () => Promise<Result>): Promise<Result>
}

export function createHeartbeat({ database, takeoverSeconds, report }: OutboxContext): Heartbeat {
  const claimIds = new Set<string>()
  let timer: NodeJS.Timeout | undefined
  let beating = false
  let owner: string | undefined

  async function beat(): Promise<void> {
    if (beating) return
    beating = true
    await database
      .query(
        sql`update ${database.schema}.claims set beat = beat + 1, beat_at = ${now()} where id = any(${list('bigint', [...claimIds])})`,
      )
      .catch(report.error)
    beating = false
  }

  return {
    owner() {
      owner ??= crypto.randomUUID()
      return owner
    },
    has: (claimId) => claimIds.has(claimId),
    async during(claimId, work) {
      if (claimIds.size === 0)
        timer = setInterval(beat, Math.min(MAX_BEAT_MS, (takeoverSeconds * 1000) / BEATS_PER_TAKEOVER))
      claimIds.add(claimId)
      try {
        return await work()
      } finally {
        claimIds.delete(claimId)
        if (claimIds.size === 0) clearInterval(timer)
      }
    },
  }
}
