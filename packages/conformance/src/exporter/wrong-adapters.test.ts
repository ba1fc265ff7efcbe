import { expect, test } from 'vitest'
import { checkExporter, EXPORTER_AREAS } from '../index.js'
import { httpExporter, overHttp } from './adapters.fixture.js'
import { WRONG_ADAPTERS } from './wrong-adapters.fixture.js'

test.concurrent.each(Object.entries(WRONG_ADAPTERS))('fails an adapter that %s', async (_, { fails, says, parts }) => {
  const { ok, areas } = await checkExporter({ ...overHttp((url) => httpExporter(url, parts())), timeoutMs: 20_000 })
  const failed = areas.filter(({ status }) => status !== 'passed')

  expect(ok).toBe(false)
  expect(failed.map(({ name }) => name).sort()).toEqual(fails.toSorted())
  expect(failed.find(({ name }) => name === fails[0])?.message).toMatch(says)
  for (const { message } of failed)
    expect(message).toMatch(/^When .+, the adapter .+\. It should have .+\. In production, .+\.$/)
})

test('every area has an adapter that fails there and nowhere else', () => {
  const alone = Object.values(WRONG_ADAPTERS).flatMap(({ fails }) => (fails.length === 1 ? fails : []))
  expect(new Set(alone)).toEqual(new Set(EXPORTER_AREAS))
})
