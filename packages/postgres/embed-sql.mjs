// The last step of the build: replaces the module that reads the SQL files with one that holds their text.
import { writeFileSync } from 'node:fs'

const built = new URL('dist/schema/sql-files.js', import.meta.url)
const { SQL_FILES } = await import(built.href)
writeFileSync(built, `export const SQL_FILES = ${JSON.stringify(SQL_FILES, null, 2)}\n`)
