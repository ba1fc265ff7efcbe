import { openDatabase } from '@meterstone/testbed'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { Call } from '../database/call.js'
import { drizzleDriver } from '../drivers/drizzle.js'
import { sql } from '../sql/statement.js'
import { list } from './arrays.js'

const piece = fc.constantFrom(
  '\\',
  '"',
  'n',
  'u000a',
  '\n',
  '\t',
  '\x01',
  ',',
  '{',
  '}',
  ' ',
  'NULL',
  'null',
  '😀',
  '\u2028',
)
const text = fc.array(piece).map((pieces) => pieces.join(''))

test('any text, and any JSON as a line, comes back from an array as it went in', async () => {
  const { db, close } = await openDatabase()
  onTestFinished(close)
  const back = async (array) => {
    const [row] = await new Call(drizzleDriver(db), '').query<{ json: string }>(
      sql`select to_json(${array})::text as json`,
    )
    return JSON.parse(row.json)
  }
  await fc.assert(
    fc.asyncProperty(fc.array(fc.option(text), { minLength: 2 }), async (values) => {
      expect(await back(list('text', values))).toEqual(values)
      const lines = values.map((value) => (value === null ? null : JSON.stringify(value)))
      expect(await back(list('line', lines))).toEqual(lines)
    }),
  )
})
