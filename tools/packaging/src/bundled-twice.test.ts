import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { rolldown } from 'rolldown'
import { expect, test } from 'vitest'

const PACKAGES = fileURLToPath(new URL('../../../packages', import.meta.url))

/** Two minified copies of the built packages in one process, as Next.js makes for two routes. */
async function loadTwice() {
  const entries = readdirSync(PACKAGES).map((name) => `${name}/dist/index.js`)
  const code = [...entries, 'postgres/dist/internal.js']
    .map((entry) => `export * from ${JSON.stringify(join(PACKAGES, entry))}`)
    .join('\n')
  const bundle = await rolldown({
    input: 'all',
    platform: 'node',
    plugins: [
      { name: 'all', resolveId: (id) => (id === 'all' ? id : null), load: (id) => (id === 'all' ? code : null) },
    ],
  })
  const folder = mkdtempSync(join(tmpdir(), 'meterstone-bundles-'))
  const load = async (name) => {
    const file = join(folder, `${name}.cjs`)
    await bundle.write({ file, format: 'cjs', minify: true, codeSplitting: false })
    return createRequire(import.meta.url)(file)
  }
  try {
    return [await load('one'), await load('other')]
  } finally {
    await bundle.close()
    rmSync(folder, { recursive: true })
  }
}

const [one, other] = await loadTwice()

test('every exported error class knows the errors of its copy, and no others', () => {
  const names = Object.keys(one).filter((name) => one[name]?.prototype instanceof Error)
  expect(names).toEqual(expect.arrayContaining(['QuotaExceededError', 'StoreError', 'BatchTooLargeError']))
  expect(one.QuotaExceededError.name).not.toBe('QuotaExceededError')
  for (const name of names) {
    // The parent's constructor stands in for each class's own, since their arguments differ.
    const error = Reflect.construct(one.MeterstoneError, ['code', 'message'], one[name])
    const classesIn = (copy) => names.filter((candidate) => error instanceof copy[candidate])
    expect(error.name, 'each error class declares its errorName').toBe(name)
    expect(classesIn(one)).toContain(name)
    expect(classesIn(other)).toEqual(
      names.filter((each) => Object.prototype.isPrototypeOf.call(one[each].prototype, error)),
    )
  }
})

test("a refusal by one copy's meter is a QuotaExceededError to the other", async () => {
  const meter = one.createMeter({ store: other.memoryStore(), features: { tokens: { limit: 1 } } })
  const refusal = await meter.withQuota('acme', 'tokens', 2, () => {}).catch((error) => error)
  await meter.close()
  expect([refusal instanceof other.QuotaExceededError, refusal instanceof other.ConfigError]).toEqual([true, false])
})

test('a waiver is one to both', () => {
  expect(other.isWaiver(one.waive('staff'))).toBe(true)
})

test("a piece of SQL from one copy's store is spliced into the other's statement", () => {
  expect(other.sql`select * from ${one.sql.raw('meterstone')}.items`.text).toBe('select * from meterstone.items')
})
