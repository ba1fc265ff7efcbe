import { MeterstoneError } from '@meterstone/core'

/**
 * An exporter was handed more items than its `maxBatch`. It sent none of them.
 *
 * @example
 * if (items.length > maxBatch) throw new BatchTooLargeError(items.length, maxBatch)
 */
export class BatchTooLargeError extends MeterstoneError {
  protected static override readonly errorName: string = 'BatchTooLargeError'
  readonly size: number
  readonly maxBatch: number

  constructor(size: number, maxBatch: number) {
    super('batch_too_large', `a batch of ${size} items is over this exporter's maxBatch of ${maxBatch}. Split it`)
    this.size = size
    this.maxBatch = maxBatch
  }
}
