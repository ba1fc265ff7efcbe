import { expect, test, vi } from 'vitest'
import { isWaiver, waive } from './waiver.js'

test('another copy of the package knows a waiver', async () => {
  vi.resetModules()
  const other = await import('./waiver.js')
  expect(other.isWaiver).not.toBe(isWaiver)
  expect(other.isWaiver(waive('staff'))).toBe(true)
})

test('no plain payload is one', () => {
  expect([null, 'staff', { reason: 'staff' }, JSON.parse(JSON.stringify(waive('staff')))].some(isWaiver)).toBe(false)
})

test.each(['', ' ', undefined])('a reason of %j is refused', (reason) => {
  expect(() => waive(reason as string)).toThrow('reason must say why')
})
