import { expect, onTestFinished, test } from 'vitest'
import { memoryStore } from '../../store/memory.js'
import { createMeter } from '../create-meter.js'

function setUp() {
  const features = { seats: { aggregation: 'max' }, tokens: { dimensions: ['member'] } }
  const meter = createMeter({ store: memoryStore(), features })
  onTestFinished(() => meter.close())
  return meter
}

test('a call that needs a sum names what does its job for other features', async () => {
  const meter = setUp()
  await expect(meter.reserve('acme', 'seats')).rejects.toThrow(/reserved\. Ask check\(\)/)
  await expect(meter.breakdown('acme', 'seats', { groupBy: [] })).rejects.toThrow(/broken down\. Use usage\(\)/)
  await expect(meter.correct('acme', 'seats', 1, { id: 'a', of: 'b' })).rejects.toThrow(/corrected\. Credit/)
})

test('a breakdown without groupBy is told that it is missing', async () => {
  await expect(setUp().breakdown('acme', 'tokens', {})).rejects.toThrow('groupBy must be given')
})

test('a number as the value of a dimension is told to be a string', () => {
  expect(() => setUp().track('acme', 'tokens', 1, { dimensions: { member: 7 } })).toThrow('must be a string, not 7')
})
