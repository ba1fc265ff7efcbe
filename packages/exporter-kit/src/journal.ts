import { checkOptions, numberOption } from '@meterstone/core/internal'
import { BatchTooLargeError } from './batch-too-large-error.js'
import { checkDescription, type Description } from './description.js'
import type { Answer, Exporter } from './exporter.js'
import type { Item } from './item.js'
import { accepted, type Outcome } from './outcome.js'

/** Bounds the memory of a dry run that is left on. */
const DEFAULT_CAPACITY = 100_000
/** The journal charges nobody, so no repeat is too late and no timestamp too far off. */
const CENTURY_SECONDS = 100 * 365 * 86_400

const DEFAULT_DESCRIPTION: Description = {
  maxBatch: 1000,
  idempotencyHorizonSeconds: CENTURY_SECONDS,
  timestampWindow: { pastSeconds: CENTURY_SECONDS, futureSeconds: CENTURY_SECONDS },
  supports: ['usage_window', 'event', 'correction'],
}

export interface JournalOptions {
  /** Limits to state in place of the journal's own, such as those of the provider it stands in for. */
  description?: Partial<Description>
  /** How many deliveries it keeps: 100,000 by default. */
  capacity?: number
}

/** An exporter that keeps what it is handed, in memory. */
export interface Journal extends Exporter {
  /** The last `capacity` items it was handed, in order, repeats included. */
  deliveries(): Item[]
  /** How many older deliveries it has let go. */
  dropped(): number
  /** Queues an answer for each of a subject's next deliveries. An `Error` is thrown; anything else is the outcome. */
  script(subjectRef: string, ...answers: unknown[]): void
  /** Forgets deliveries and scripts. */
  reset(): void
}

/**
 * The reference exporter, for tests and dry runs. It accepts everything unless told otherwise.
 *
 * @example
 * const journal = createJournal()
 * journal.script('january', retry(5))
 * await deliverGuarded(journal, [createItem({ subjectRef: 'january' })], { timeoutMs: 1000 })
 * journal.deliveries().length // 1
 */
export function createJournal(options: JournalOptions = {}): Journal {
  checkOptions('options', options, ['description', 'capacity'])
  checkOptions('description', options.description ?? {}, [...Object.keys(DEFAULT_DESCRIPTION), 'maxDigits'])
  const description = checkDescription('description', { ...DEFAULT_DESCRIPTION, ...options.description })
  const capacity = numberOption('capacity', options.capacity ?? DEFAULT_CAPACITY, { min: 1, whole: true })

  const scripts = new Map<string, unknown[]>()
  let ring: Item[] = []
  let handed = 0

  function nextAnswer({ subjectRef }: Item): unknown {
    const queue = scripts.get(subjectRef)
    if (!queue) return accepted()
    if (queue.length === 1) scripts.delete(subjectRef)
    return queue.shift()
  }

  return {
    describe: () => description,

    async deliver(items): Promise<Answer[]> {
      if (items.length > description.maxBatch) throw new BatchTooLargeError(items.length, description.maxBatch)
      for (const item of items) ring[handed++ % capacity] = item
      const answers = items.map((item) => ({ id: item.id, outcome: nextAnswer(item) as Outcome }))
      const failure = answers.find(({ outcome }) => outcome instanceof Error)
      if (failure) throw failure.outcome
      return answers
    },

    deliveries(): Item[] {
      const oldest = handed % capacity
      return [...ring.slice(oldest), ...ring.slice(0, oldest)]
    },

    dropped: () => handed - ring.length,

    script(subjectRef, ...answers): void {
      if (answers.length > 0) scripts.set(subjectRef, [...(scripts.get(subjectRef) ?? []), ...answers])
    },

    reset(): void {
      scripts.clear()
      ring = []
      handed = 0
    },
  }
}
