// A registered symbol, so that every copy of this package agrees on it.
const ERROR_NAMES = Symbol.for('meterstone.errorNames')

/**
 * The parent of every error that Meterstone throws. Branch on `code`: messages may change. `instanceof` holds for it
 * and its subclasses even where a bundler has loaded a package twice.
 *
 * @example
 * if (error instanceof MeterstoneError && error.code === 'store_failed') retryLater()
 */
export class MeterstoneError extends Error {
  /** The errors' `name`, by which copies of the class know each other. A minifier changes the class's own. */
  protected static readonly errorName: string = 'MeterstoneError'
  override readonly name: string
  readonly code: string

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options)
    this.name = new.target.errorName
    this.code = code
    Object.defineProperty(this, ERROR_NAMES, { value: MeterstoneError.namesOf(new.target) })
  }

  /** A subclass without an `errorName` of its own, such as a host's, has only the instances that it made. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore-start lint/complexity/noThisInStatic: it is the subclass that was asked
    if (Object.prototype.isPrototypeOf.call(this.prototype, value as object)) return true
    const names = (value as { [ERROR_NAMES]?: readonly string[] } | null | undefined)?.[ERROR_NAMES]
    return Array.isArray(names) && Object.hasOwn(this, 'errorName') && names.includes(this.errorName)
    // biome-ignore-end lint/complexity/noThisInStatic: as above
  }

  private static namesOf(type: typeof MeterstoneError): string[] {
    return [type.errorName, ...(type === MeterstoneError ? [] : MeterstoneError.namesOf(Object.getPrototypeOf(type)))]
  }
}

/**
 * An option is missing or wrong. `option` is its name.
 *
 * @example
 * throw new ConfigError('timeoutMs', 'must be a positive number, not -1')
 */
export class ConfigError extends MeterstoneError {
  protected static override readonly errorName: string = 'ConfigError'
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
  protected static override readonly errorName: string = 'InvalidUsageError'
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
  protected static override readonly errorName: string = 'EventConflictError'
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
