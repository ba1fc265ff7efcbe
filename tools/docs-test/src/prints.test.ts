import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { misprintsOf, withPrintsMarked } from './prints.js'

test('a comment must be all that its own line prints, each time', () => {
  const code = [
    `console.log(1200, 'http://a') // 1200 http://a`,
    `console.log({ used: [1], pad: 'x'.repeat(80) }) // { used: [ 1 ], pad: '${'x'.repeat(80)}' }`,
    'console.log(1200) // 120',
    'for (const n of [1, 2]) console.log(n) // 1',
    'if (false) console.log(1) // 1',
    'console.log(7)',
    'Math.abs(1) // a remark',
  ].join('\n')
  const script = withPrintsMarked(code).replace(/: (number|unknown\[\])/g, '')
  const stdout = execFileSync(process.execPath, ['--input-type=module', '--eval', script], { encoding: 'utf8' })
  expect(misprintsOf(code, stdout)).toEqual([
    'line 3 says 120, but prints 1200',
    'line 4 says 1, but prints 1 and 2',
    'line 5 says 1, but never runs',
  ])
})
