import { compileErrors } from '@meterstone/testbed'
import { expect, it } from 'vitest'

it("gives a source's callbacks the tenant of the meter", () => {
  expect(compileErrors(import.meta.dirname, 'inference.fixture.ts')).toBe('')
})
