import { expect, it } from 'vitest'
import { createMeter, daily, memoryStore } from './index.js'

const features = { calls: {} }
const meter = createMeter({ store: memoryStore(), features })

it.each([
  [{ store: memoryStore }, 'not a function. Call it, and pass what it returns'],
  [{ store: Promise.resolve(memoryStore()) }, 'not a promise. Await it first'],
  [{ store: Object.assign(() => {}, { unsafe() {} }) }, 'not a database client. Pass it to postgresStore() first'],
  [{ store: meter }, 'not a meter. Pass the store that it was made with'],
  [{ store: { ...memoryStore(), readBreakdown: undefined } }, 'not a store that lacks readBreakdown'],
  [{ store: new Map() }, 'not an instance of Map'],
  [{ store: undefined }, 'not undefined'],
  [{ periodSource: daily }, 'not a function. Call it, and pass what it returns'],
  [{ clock: { now: () => new Date() } }, 'is a plain object. Spread systemClock() into it'],
])('says what was given and what to do: %#', (options, message) => {
  expect(() => createMeter({ store: memoryStore(), features, ...options })).toThrow(message)
})

it.each([
  ['postgres://app:hunter2@db/app', 'a string. Make a pool with it, and pass that to postgresStore()'],
  [{ password: 'hunter2' }, 'a plain object'],
])('does not show what may be a secret: %#', (store, given) => {
  const message = `store must be postgresStore(db), memoryStore() or another Store, not ${given}`
  expect(() => createMeter({ store, features })).toThrow(expect.objectContaining({ message }))
})
