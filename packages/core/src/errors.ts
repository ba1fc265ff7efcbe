/**
 * The parent of every error that Meterstone throws. Branch on `code`: messages may change.
 *
 * @example
 * if (error instanceof MeterstoneError && error.code === 'store_failed') retryLater()
 */
export class MeterstoneError extends Error {
  override readonly name: string = 'MeterstoneError'
  readonly code: string

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

/**
 * An option is missing or wrong. `option` is its name.
 *
 * @example
 * throw new ConfigError('timeoutMs', 'must be a positive number, not -1')
 */
export class ConfigError extends MeterstoneError {
  override readonly name: string = 'ConfigError'
  readonly option: string

  constructor(option: string, problem: string) {
    super('invalid_config', `${option} ${problem}`)
    this.option = option
  }
}

/**
 * A call was given a tenant, feature, quantity, id or time that cannot be counted. It counted nothing.
 *
 * @example
 * if (error instanceof InvalidUsageError) return new Response(error.message, { status: 400 })
 */
export class InvalidUsageError extends MeterstoneError {
  override readonly name: string = 'InvalidUsageError'
  /** The argument at fault, such as `quantity` or `occurredAt`. */
  readonly field: string

  constructor(field: string, problem: string) {
    super('invalid_usage', `${field} ${problem}`)
    this.field = field
  }
}

/**
 * An event's id was used before, for the same tenant and feature, with other values. The first event stands.
 *
 * @example
 * if (error instanceof EventConflictError) return new Response(error.message, { status: 409 })
 */
export class EventConflictError extends MeterstoneError {
  override readonly name: string = 'EventConflictError'
  readonly tenantKey: string
  readonly feature: string
  readonly id: string

  constructor(event: { tenantKey: string; feature: string; id: string }, message: string) {
    super('event_conflict', message)
    this.tenantKey = event.tenantKey
    this.feature = event.feature
    this.id = event.id
  }
}
