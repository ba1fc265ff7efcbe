import Stripe from 'stripe'
import { expect, test, vi } from 'vitest'
import { trafficOf } from './traffic.js'

test('two copies of the package keep one pace for a client, and each client has its own', async () => {
  vi.resetModules()
  const other = await import('./traffic.js')
  const stripe = new Stripe('sk_test_unused')
  expect(other.trafficOf).not.toBe(trafficOf)
  expect(other.trafficOf(stripe)).toBe(trafficOf(stripe))
  expect(trafficOf(new Stripe('sk_test_unused'))).not.toBe(trafficOf(stripe))
})
