import { compileErrors } from '@meterstone/testbed'
import { expect, it } from 'vitest'

it('infers the tenant, and the names of features, dimensions and limits', () => {
  expect(compileErrors(import.meta.dirname, 'inference.fixture.ts', 'shape.fixture.ts')).toBe('')
})
