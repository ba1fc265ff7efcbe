import { printable, showKind } from './text.js'

/** The things that get passed in each other's place, and the members by which they are known. */
const MEMBERS = {
  // First, since a Prisma client has a member for each of the host's models.
  'a database client': ['query', 'execute', 'unsafe', 'selectFrom', '$queryRaw'],
  'a meter': ['track'],
  'an outbox': ['reconcile'],
  'a store': ['applyHolds'],
  'an exporter': ['deliver'],
  'a destination': ['exporter'],
  'a promise': ['then'],
}

/** What to do, by what was given. */
type Remedies = Partial<Record<keyof typeof MEMBERS | 'a function' | 'a string' | 'a plain object', string>>

const USUAL_REMEDIES: Remedies = {
  'a promise': 'Await it first',
  'a function': 'Call it, and pass what it returns',
}

/**
 * Says what was given in place of a store, an outbox or the like, and what to do about it. It quotes no string, which may
 * be a connection string or an API key.
 *
 * @example
 * showGiven(pool, { 'a database client': 'Pass it to postgresStore() first' })
 */
export function showGiven(given: unknown, remedies: Remedies = {}): string {
  const kind = kindOf(given)
  const remedy = { ...USUAL_REMEDIES, ...remedies }[kind as keyof Remedies]
  return remedy === undefined ? kind : `${kind}. ${remedy}`
}

function kindOf(given: unknown): string {
  if (Object(given) !== given) return showKind(given)
  const has = (member: string): boolean => (given as Record<string, unknown>)[member] !== undefined
  const known = Object.entries(MEMBERS).find(([, members]) => members.some(has))
  if (known) return known[0]
  if (typeof given === 'function' || Array.isArray(given)) return showKind(given)
  const className: unknown = Object.getPrototypeOf(given)?.constructor?.name
  const isInstance = typeof className === 'string' && className !== '' && className !== 'Object'
  return isInstance ? `an instance of ${printable(className)}` : 'a plain object'
}
