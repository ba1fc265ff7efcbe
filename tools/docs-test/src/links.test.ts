import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { proseOf, ROOT, readPages } from './pages.js'

function anchorsOf(file) {
  const headings = proseOf({ text: readFileSync(file, 'utf8') }).matchAll(/^#+ (.+)$/gm)
  return [...headings].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )
}

test('every link within the repository leads to a file and a heading that exist', () => {
  const broken = readPages().flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)]
      .filter(([, target, anchor]) => {
        const file = target ? join(ROOT, dirname(page.path), target) : join(ROOT, page.path)
        return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor))
      })
      .map(([link]) => `${page.path}: ${link}`),
  )
  expect(broken).toEqual([])
})
