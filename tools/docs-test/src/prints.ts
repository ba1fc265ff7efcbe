// In the manual, a comment after `console.log(...)` on the same line is exactly what that call prints.

const COMMENTED_PRINT = /console\.log(\(.*\) +\/\/ (.*))$/
const MARK = 'printed by the page: '

/** Makes each commented `console.log` tell its line too. No line moves. */
export function withPrintsMarked(code: string): string {
  const lines = code
    .split('\n')
    .map((line, index) => line.replace(COMMENTED_PRINT, (_, rest) => `printAtLine(${index + 1})${rest}`))
  return `${lines.join('\n')}
import { format as formatPrint } from 'node:util'
function printAtLine(line: number) {
  return (...values: unknown[]) => console.log('${MARK}' + JSON.stringify([line, formatPrint(...values)]))
}
`
}

/** The comments of `code` that differ from what its marked form wrote to `stdout`, or whose line never ran. */
export function misprintsOf(code: string, stdout: string): string[] {
  const prints = stdout
    .split('\n')
    .flatMap((line): [number, string][] => (line.startsWith(MARK) ? [JSON.parse(line.slice(MARK.length))] : []))
  return code.split('\n').flatMap((line, index) => {
    const expected = COMMENTED_PRINT.exec(line)?.[2]
    if (expected === undefined) return []
    // Node breaks a long object over several lines, which a comment cannot.
    const printed = prints.filter(([at]) => at === index + 1).map(([, text]) => text.replace(/\n */g, ' '))
    if (printed.length > 0 && printed.every((text) => text === expected)) return []
    return `line ${index + 1} says ${expected}, but ${printed.length > 0 ? `prints ${printed.join(' and ')}` : 'never runs'}`
  })
}
