import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { publicEntryPoints } from './exports.js'
import { ROOT } from './pages.js'

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8')
const reference = read('docs/reference.md')

/** The whole words with which the code spans of `text` begin: `a(b): C` gives `a`. */
const namesIn = (text: string) =>
  new Set([...text.matchAll(/`([^`\n]+)`/g)].map(([, span]) => /^[\w@/-]*/.exec(span)[0]))

/** A package's own section, and the errors of all packages. */
function partsOn(specifier: string) {
  const heading = `\`${specifier.split('/').slice(0, 2).join('/')}\`\n`
  return reference.split(/^## /m).filter((part) => part.startsWith(heading) || part.startsWith('Error codes\n'))
}

test.each(publicEntryPoints())('the reference has $specifier and every name in it', ({ specifier, names }) => {
  const documented = namesIn(partsOn(specifier).join())
  expect(names).not.toEqual([])
  expect([specifier, ...names].filter((name) => !documented.has(name))).toEqual([])
})

test('the reference has a row for every error code', () => {
  const codes = readdirSync(join(ROOT, 'packages'))
    .flatMap((name) =>
      readdirSync(join(ROOT, 'packages', name, 'src'), { recursive: true })
        .filter((file) => /(?<!\.test|\.proof|\.fixture)\.ts$/.test(file))
        .map((file) => read('packages', name, 'src', file)),
    )
    .flatMap((text) => [...text.matchAll(/(?:super|MeterstoneError|SchemaError|refusal)\(\s*'([a-z_]+)'/g)])
    .map(([, code]) => code)
  expect(codes).toContain('event_conflict')
  expect([...new Set(codes)].filter((code) => !reference.includes(`\n| \`${code}\` `))).toEqual([])
})
