import { ConfigError } from '@meterstone/core'
import { createJournal } from '@meterstone/exporter-kit'
import { beforeAll, describe, expect, test, vi } from 'vitest'
import * as kit from '../index.js'
import { journalSetup } from './adapters.fixture.js'

const { assertRateLimiting, assertRetry, assertUnknownOutcome, checkExporter, EXPORTER_AREAS } = kit
const never = () => new Promise<never>(() => {})
const named = ({ areas }: kit.Report, status: string) =>
  areas.filter((area) => area.status === status).map(({ name }) => name)

describe('a harness that cannot do everything', () => {
  beforeAll(() => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    return () => warn.mockRestore()
  })

  const without = (missing: kit.Scenario) => {
    const setup = journalSetup()
    return {
      ...setup,
      script: (item, scenario) => (scenario === missing ? 'unsupported' : setup.script(item, scenario)),
    } satisfies kit.ExporterSetup
  }

  test('has the area named in a warning, and is still ok', async () => {
    vi.mocked(console.warn).mockClear()
    const report = await checkExporter({ setup: () => without('rate_limited') })
    expect(report.ok).toBe(true)
    expect(named(report, 'unsupported')).toEqual(['rate_limiting'])
    expect(console.warn).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/rate_limiting.*"rate_limited"/))
  })

  test.concurrent('is not ok under requireScriptable', async () => {
    const harness = { requireScriptable: true, setup: () => without('rate_limited') }
    expect((await checkExporter(harness)).ok).toBe(false)
    await expect(assertRateLimiting(harness)).rejects.toThrow(/unsupported/)
  })

  test.concurrent.each([undefined, 'unsupported', () => 'unsupported'] as const)(
    'proves three areas when script is %s',
    async (script) => {
      const report = await checkExporter({ setup: () => ({ ...journalSetup(), script }) })
      expect(named(report, 'passed')).toEqual(['identity', 'payload_identity', 'description'])
      expect(named(report, 'failed')).toEqual([])
    },
  )

  test('proves nothing about the wire without sent', async () => {
    const report = await checkExporter({ setup: () => ({ ...journalSetup(), sent: undefined }) })
    expect(named(report, 'unsupported')).toEqual(['identity', 'payload_identity', 'retry'])
  })

  test('still fails on the half of an area that it can script', async () => {
    const script = (_: unknown, scenario: kit.Scenario) => (scenario === 'unknown_status' ? 'unsupported' : undefined)
    await expect(assertUnknownOutcome({ setup: () => ({ exporter: createJournal(), script }) })).rejects.toThrow(
      /reply was lost/,
    )
  })
})

describe.concurrent('hangs and throws', () => {
  test('an adapter that hangs fails every area, and each is torn down', async () => {
    const teardown = vi.fn()
    const setup = () => ({ ...journalSetup(), exporter: { ...createJournal(), deliver: never }, teardown })
    const { areas } = await checkExporter({ timeoutMs: 1, setup })
    expect(areas).toEqual(
      EXPORTER_AREAS.map((name) => ({ name, status: 'failed', message: expect.stringContaining('hung') })),
    )
    expect(teardown).toHaveBeenCalledTimes(9)
  })

  const breaking = (name: string, broken: () => never | Promise<never>): kit.ExporterHarness => ({
    harnessTimeoutMs: 50,
    setup: () => ({ ...journalSetup(), [name]: broken }),
    [name]: broken,
  })

  test.each(['setup', 'payload', 'script', 'sent', 'teardown'])(
    "the harness's %s is named when it hangs or throws",
    async (name) => {
      await expect(assertRetry(breaking(name, never))).rejects.toThrow(`${name}() did not finish in 50 ms`)
      await expect(assertRetry(breaking(name, () => Promise.reject(new Error('boom'))))).rejects.toThrow(
        `${name}() threw: boom`,
      )
    },
  )

  test('a setup that finishes late is torn down', async () => {
    const teardown = vi.fn()
    let finish = () => {}
    const setup = () =>
      new Promise<kit.ExporterSetup>((resolve) => {
        finish = () => resolve({ ...journalSetup(), teardown })
      })
    await expect(assertRetry({ harnessTimeoutMs: 1, setup })).rejects.toThrow('setup() did not finish')
    finish()
    await vi.waitFor(() => expect(teardown).toHaveBeenCalledOnce())
  })

  test("a failing teardown does not hide the adapter's failure", async () => {
    const setup = () => ({ exporter: createJournal(), script() {}, teardown: () => Promise.reject(new Error('boom')) })
    await expect(assertRetry({ setup })).rejects.toThrow(/should have answered "retry".*teardown\(\) threw/)
  })
})

test('a setup without an exporter fails with that cause', async () => {
  await expect(assertRetry({ setup: () => undefined as never })).rejects.toThrow('must return { exporter }')
})

test.each([
  ['setup', undefined],
  ['payload', {}],
  ['requireScriptable', 'yes'],
  ['timeoutMs', 0],
  ['harnessTimeoutMs', Number.POSITIVE_INFINITY],
])('a bad %s is refused by name', async (option, value) => {
  const refusal = await checkExporter({ setup: () => journalSetup(), [option]: value }).catch((error) => error)
  expect(refusal).toBeInstanceOf(ConfigError)
  expect(refusal.option).toBe(option)
})

test.concurrent.each(EXPORTER_AREAS)('%s has an assertion that runs by itself', async (name) => {
  const exported = `assert_${name}`.replace(/_(.)/g, (_, letter) => letter.toUpperCase())
  const assertion = { ...kit }[exported] as kit.Assertion
  const silent = () => ({
    ...journalSetup(),
    exporter: { ...createJournal(), deliver: async () => [] },
    sent: () => [],
  })

  expect(await assertion({ setup: () => journalSetup() })).toEqual({ name, status: 'passed' })
  await expect(assertion({ setup: silent })).rejects.toMatchObject({ code: 'conformance_failed', area: name })
})
