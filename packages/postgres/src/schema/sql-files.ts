import { readdirSync, readFileSync } from 'node:fs'

const FOLDER = new URL('../../sql/', import.meta.url)

/**
 * The text of each file in `sql/`, by its path there, in order. The build replaces this module with its result, so the
 * published package reads no file, and survives bundling.
 */
export const SQL_FILES: Readonly<Record<string, string>> = Object.fromEntries(
  readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.sql'))
    .map((path) => path.replaceAll('\\', '/'))
    .sort()
    .map((path) => [path, readFileSync(new URL(path, FOLDER), 'utf8').replaceAll('\r\n', '\n')]),
)
