import { MeterstoneError } from '@meterstone/core'

/**
 * An assertion did not hold. `area` is its name.
 *
 * @example
 * if (error instanceof ConformanceError) console.log(error.area, error.message)
 */
export class ConformanceError extends MeterstoneError {
  protected static override readonly errorName: string = 'ConformanceError'
  readonly area: string

  constructor(area: string, problem: string) {
    super('conformance_failed', `${area}: ${problem}`)
    this.area = area
  }
}
