import { type AnyMeter, ConfigError, type DimensionNames, type Dimensions, MeterstoneError } from '@meterstone/core'
import { isPlainObject, printable, show, showKind } from '@meterstone/core/internal'
import { isWaiver, type Waiver } from '@meterstone/exporter-kit'

/** A tenant's Stripe customer id; `null` or `undefined` while it is not known; `waive(reason)` if it is not billed. */
export type CustomerId = (tenantKey: string) => Customer | PromiseLike<Customer>
type Customer = string | Waiver | null | undefined

/**
 * The `event_name` of the Stripe meter for some usage: one for all, one for each feature, or a function that gives it. A
 * function has the dimensions of an event, or those of a window's group.
 */
export type EventName<Of extends AnyMeter = AnyMeter> = NamesFor<DimensionNames<Of>>
type NamesFor<Declared extends Record<string, string>> =
  | string
  | (string extends keyof Declared ? NameByFeature<Declared> : Partial<NameByFeature<Declared>>)
  | ((feature: keyof Declared & string, dimensions: Dimensions<Declared[keyof Declared]>) => Name)
type NameByFeature<Declared extends Record<string, string>> = {
  readonly [Feature in keyof Declared]: string | ((dimensions: Dimensions<Declared[Feature]>) => Name)
}
type Name = string | undefined | PromiseLike<string | undefined>

/** What Stripe calls a tenant and a feature. */
export interface Names {
  /** Null while the customer is not known. */
  customerOf(tenantKey: string): Promise<string | Waiver | null>
  eventNameOf(feature: string, dimensions?: Dimensions): Promise<string>
}

export function createNames(customerId: CustomerId, eventName: EventName): Names {
  if (typeof customerId !== 'function') {
    throw new ConfigError('customerId', `must be a function of the tenant's key, not ${showKind(customerId)}`)
  }
  const lookUp = eventNameLookup(eventName)
  return {
    async customerOf(tenantKey) {
      const customer = (await customerId(tenantKey)) ?? null
      if (customer === null || isWaiver(customer) || isName(customer)) return customer
      const problem = `must give a customer id, null or waive(reason), but gave ${show(customer)}`
      throw new ConfigError('customerId', `${problem} for tenant ${show(tenantKey)}`)
    },
    async eventNameOf(feature, dimensions = {}) {
      const name = await lookUp(feature, dimensions)
      if (isName(name)) return name
      const remedy = 'Name its Stripe meter, or leave it out of features'
      const values = Object.entries(dimensions).map(([key, value]) => `, ${printable(key)} ${show(value)}`)
      throw new ConfigError('eventName', `gave ${show(name)} for feature ${show(feature)}${values.join('')}. ${remedy}`)
    },
  }
}

export function unknownCustomer(tenantKey: string): MeterstoneError {
  const remedy = 'Its usage waits until customerId gives an id, or waive(reason)'
  return new MeterstoneError('stripe_customer_unknown', `Tenant ${show(tenantKey)} has no Stripe customer. ${remedy}`)
}

export function isName(value: unknown): value is string {
  return typeof value === 'string' && value.trim() !== ''
}

function eventNameLookup(eventName: EventName): (feature: string, dimensions: Dimensions) => unknown {
  if (typeof eventName === 'function') return eventName
  if (isName(eventName)) return () => eventName
  if (!isPlainObject(eventName) || Object.keys(eventName).length === 0) {
    throw new ConfigError('eventName', `must be a name, names by feature, or a function, not ${show(eventName)}`)
  }
  const names = new Map(Object.entries(eventName))
  for (const [feature, name] of names) {
    if (isName(name) || typeof name === 'function') continue
    throw new ConfigError(`eventName.${printable(feature)}`, `must be a name or a function, not ${show(name)}`)
  }
  return (feature, dimensions) => {
    const name = names.get(feature)
    return typeof name === 'function' ? name(dimensions) : name
  }
}
