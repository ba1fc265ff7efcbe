import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ROOT } from './pages.js'

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8')
const reference = read('docs/reference.md')
const undocumented = (names) => [...new Set(names)].filter((name) => !reference.includes(`\`${name}`))

const sources = readdirSync(join(ROOT, 'packages')).flatMap((name) =>
  readdirSync(join(ROOT, 'packages', name, 'src'), { recursive: true })
    .filter((file) => /(?<!\.test|\.fixture)\.ts$/.test(file))
    .map((file) => ({ file, text: read('packages', name, 'src', file) })),
)

test('the reference has every public name', () => {
  const names = sources
    .filter(({ file }) => file.endsWith('index.ts'))
    .flatMap(({ text }) => [...text.matchAll(/^export (?:type )?\{([^}]+)\}/gm)])
    .flatMap(([, list]) => list.match(/\w+(?=\s*(,|$))/g) ?? [])
  expect(names).toContain('createMeter')
  expect(undocumented(names)).toEqual([])
})

test('the reference has every error code', () => {
  const codes = sources.flatMap(({ text }) =>
    [...text.matchAll(/(?:super|MeterstoneError|SchemaError|refusal)\(\s*'([a-z_]+)'/g)].map(([, code]) => code),
  )
  expect(codes).toContain('event_conflict')
  expect(undocumented(codes)).toEqual([])
})
