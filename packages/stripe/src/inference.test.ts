import { compileErrors } from '@meterstone/testbed'
import { expect, it } from 'vitest'

it("checks a destination's names against a meter's", () => {
  expect(compileErrors(import.meta.dirname, 'inference.fixture.ts')).toBe('')
})
