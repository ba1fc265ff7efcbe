import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { startVitest } from 'vitest/node'
import { STORE_AREAS } from '../index.js'

test("each area's status becomes its test's, in a real run of vitest", async () => {
  const vitest = await startVitest(
    'test',
    [],
    {
      config: false,
      root: fileURLToPath(new URL('.', import.meta.url)),
      include: ['suites.fixture.ts'],
      watch: false,
      cache: false,
      reporters: [{}],
    },
    { ssr: { resolve: { conditions: ['@meterstone/source', 'node'] } } },
  )
  onTestFinished(() => vitest.close())
  const tests = vitest.state.getTestModules().flatMap((module) => [...module.children.allTests()])
  const states = (suite: string) =>
    tests.filter(({ fullName }) => fullName.startsWith(`${suite} > `)).map((one) => one.result().state)

  expect(states('lenient')).toEqual(['passed', 'passed', ...Array(6).fill('skipped'), 'passed'])
  expect(states('strict')).toEqual(['passed', 'passed', ...Array(6).fill('failed'), 'passed'])
  expect(states('months')).toEqual(Array(4).fill('passed'))
  expect(states('no periods')[0]).toBe('failed')
  expect(states('memory')).toEqual(STORE_AREAS.map(() => 'passed'))
  expect(states('no store')).toEqual(STORE_AREAS.map(() => 'failed'))
})
