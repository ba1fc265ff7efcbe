import type { CounterKey, Decimal } from '@meterstone/core'
import type { SubjectKind } from '@meterstone/exporter-kit'

/** How many subjects are read, made into items and stored together. */
export const STAGING_SIZE = 500

/** A window, event or correction that is about to become an item. */
export interface Subject extends CounterKey {
  /** The sequence number that its item will have. */
  seq: string
  kind: SubjectKind
  periodEnd: number
  at: number
  quantity: Decimal
  /** Which window of its counter this is, or which issue of its event. */
  ordinal: number
  /** How often its payload hook has failed. */
  failures: number
  event?: { seq: string; id: string; properties: string | null; corrects: string | null }
}

/** A subject's item. `waived` is the reason why it is not to be sent. */
export interface Made {
  identifier: string
  subjectRef: string
  body: string
  waived?: string
  blocked?: undefined
}

/** A subject whose payload hook failed, and which waits. */
export interface Blocked {
  blocked: string
  delaySeconds: number
}

/** What `store` did. `claim.ids` are the items that it claimed. */
export interface Staged {
  count: number
  claim: { id: string; atMs: number; ids: string[] } | null
}

/** Usage that was read for staging, and not locked: `store` takes effect only where no other worker got there first. */
export interface StagingBatch {
  subjects: Subject[]
  /** Takes a result for each subject. With an `owner`, it also claims the items for that worker, if it may. */
  store(results: readonly (Made | Blocked)[], owner: string | undefined): Promise<Staged>
  /** Reads the batch after this one, where that need not wait until this one and the one before are stored. */
  readAhead?(): Promise<StagingBatch | undefined>
}
