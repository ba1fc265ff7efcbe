import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT: string = fileURLToPath(new URL('../../..', import.meta.url))

export interface Page {
  /** From the root of the repository. */
  path: string
  text: string
}

/** Every page of the manual: the README, `docs/`, and the README of each package and app. */
export function readPages(): Page[] {
  const within = (folder: string, name = ''): string[] =>
    readdirSync(join(ROOT, folder)).map((entry) => [folder, entry, name].filter(Boolean).join('/'))
  return ['README.md', ...within('docs'), ...within('packages', 'README.md'), ...within('apps', 'README.md')]
    .filter((path) => path.endsWith('.md') && existsSync(join(ROOT, path)))
    .map((path) => ({ path, text: readFileSync(join(ROOT, path), 'utf8') }))
}

/** A page's `ts` blocks as one module. All other lines are blank, so an error's line number is the page's. */
export function codeOf({ text }: Page): string {
  let inBlock = false
  const lines = text.split('\n').map((line) => {
    if (!line.startsWith('```')) return inBlock ? line : ''
    inBlock = line === '```ts'
    return ''
  })
  return lines.join('\n')
}

/** A page without its code blocks. */
export function proseOf({ text }: Page): string {
  return text.replace(/^```[\s\S]*?^```/gm, '')
}
