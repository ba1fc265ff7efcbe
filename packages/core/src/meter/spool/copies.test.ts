import fc from 'fast-check'
import { expect, it } from 'vitest'
import { Copies } from './copies.js'
import { originLine, printedLine } from './format.js'
import { LineWriter } from './line-writer.js'

const origin = { writer: 'w', database: 'd', address: 'a' }
const sum = {
  seq: 7,
  tenantKey: 'a\n{"meterstone":1}',
  feature: 'gb',
  periodStart: 0,
  periodEnd: 9,
  at: 5,
  quantity: '2.5',
}
const line = printedLine(origin, sum, false)
const changed = (fields: object) => JSON.stringify({ ...JSON.parse(line), ...fields })

function readLog(...lines: string[]) {
  const copies = new Copies('log')
  for (const each of lines) copies.read(each)
  return { sums: copies.writers.flatMap(({ sums }) => [...sums.values()]), damaged: copies.damaged }
}

it.each([
  ['as it was printed', line],
  ['after a time and a name', `2026-01-15T12:00:00Z web-1 {stderr} ${line}\r`],
  ['as a string in an object', JSON.stringify({ log: `${line}\n`, stream: 'stderr' })],
  [
    'parsed, sorted and nested',
    JSON.stringify({ payload: Object.fromEntries(Object.entries(JSON.parse(line)).sort()) }),
  ],
  ['after a byte order mark', `\ufeff${line}`],
  ['before a note in braces', `${line} {host=web-1}`],
  ['parsed, with more fields after it', `{"payload":${changed({ pod: { name: 'web' } })},"level":"error"}`],
  ['in an object after a prefix in braces', `{app="web"} ${JSON.stringify({ log: line })}`],
  ['in a list', JSON.stringify({ events: [{ message: 'listening' }, { message: line }] })],
  ['in JSON that is laid out over many lines', `    "message": ${JSON.stringify(line)},`],
  ['in logfmt', `level=error msg=${JSON.stringify(line)} app="web"`],
  ['wrapped twice', `msg=${JSON.stringify(JSON.stringify({ log: line }))}`],
  ['in CSV', `2026-01-15,"web-1 ${line.replaceAll('"', '""')}","stderr"`],
])('finds a line in a log %s', (_, logged) => {
  expect(readLog('listening', '{"meterstone":"A flush failed"}', logged)).toEqual({ sums: [sum], damaged: 0 })
})

it('finds lines that ran together, and tells of one that was cut short', () => {
  const [second, cut] = [changed({ seq: 8 }), changed({ seq: 9 }).slice(0, 37)]
  const sums = [sum, { ...sum, seq: 8 }]
  expect(readLog(line + second)).toEqual({ sums, damaged: 0 })
  expect(readLog(line + cut + second)).toEqual({ sums, damaged: 1 })
})

it.each([
  [
    'parsed and laid out over many lines',
    JSON.stringify({ payload: { ...JSON.parse(line), tenantKey: 'acme' } }, null, 2).split('\n'),
  ],
  ['turned into YAML', ['payload:', '  meterstone: 1', '  seq: 7']],
  ['a spool file after a log', ['listening', originLine(origin), '[7,3250,3,8]']],
])('does not pass in silence over what it cannot read: %s', (_, lines) => {
  expect(readLog(...lines)).toEqual({ sums: [], damaged: 1 })
})

it("does not give one spool file's sums to the writer of a torn file that was joined to it", () => {
  const other = { ...origin, writer: 'other' }
  const copies = new Copies('log')
  const lines = [originLine(origin), JSON.stringify(sum), `[7,32${originLine(other)}`, JSON.stringify(sum)]
  for (const each of lines) copies.read(each)
  expect(copies.writers.map(({ origin, sums }) => [origin, [...sums.values()]])).toEqual([
    [origin, [sum]],
    [other, [sum]],
  ])
})

it('reads a spool file that is given as a log', () => {
  expect(readLog(originLine(origin), JSON.stringify(sum), '[7,3250,3,8]').sums).toEqual([
    { ...sum, quantity: '3.25', at: 8 },
  ])
})

it('takes the highest of the copies of a sum, in any order', () => {
  expect(readLog(changed({ quantity: '10' }), line).sums).toMatchObject([{ quantity: '10' }])
})

it.each([
  line.slice(0, -9),
  changed({ quantity: '-1' }),
  changed({ quantity: '1e3' }),
  changed({ tenantKey: '\0' }),
  changed({ at: 'noon' }),
  changed({ seq: 1.5 }),
  changed({ writer: '' }),
  changed({ meterstone: 2 }),
])('counts a bad line as damaged, and takes nothing from it: %#', (bad) => {
  expect(readLog(line, bad)).toEqual({ sums: [sum], damaged: 1 })
})

it('whole numbers are written as JSON writes them', () => {
  const number = fc.oneof(
    fc.maxSafeNat(),
    fc.nat(),
    fc.nat(15).chain((n) => fc.constantFrom(10 ** n, 10 ** n - 1)),
  )
  fc.assert(
    fc.property(fc.array(fc.tuple(number, number, number, number), { maxLength: 3000, size: 'max' }), (rows) => {
      let written = ''
      const lines = new LineWriter((buffer, length) => {
        written += buffer.toString('utf8', 0, length)
      })
      for (const row of rows) lines.numbers(...row)
      lines.flush()
      expect(written).toBe(rows.map((row) => `${JSON.stringify(row)}\n`).join(''))
    }),
    { numRuns: 10 },
  )
})
