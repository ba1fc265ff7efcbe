import { isPlainObject } from '../../json.js'

/** Deeper than any collector nests a line. */
const MAX_WRAPPING = 12
/** What is left of a printed line's first field, in whatever form. */
const TRACE = /meterstone\\*["']+: ?\d|^\s*meterstone: \d+\s*$/
const STRING_OR_BRACE = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}]/gs
const ESCAPED_TEXT = /^[^"\\]*(?:\\.[^"\\]*)*/s
const CSV_TEXT = /^[^"]*(?:""[^"]*)*/

/**
 * The printed lines in one line of a log, parsed. Collectors put text around them, run them together, and wrap them as
 * text or as objects. One that is there and cannot be read is yielded as undefined, so that it is not lost in silence.
 */
export function* printedIn(value: unknown, levels = MAX_WRAPPING): Generator<Record<string, unknown> | undefined> {
  if (levels === 0) return
  if (isPlainObject(value) && typeof value.meterstone === 'number') return yield value
  if (typeof value === 'object') for (const part of Object.values(value ?? {})) yield* printedIn(part, levels - 1)
  if (typeof value !== 'string' || !value.includes('meterstone')) return

  let [unread, end] = ['', 0]
  for (let start = value.indexOf('{'); start >= 0; start = value.indexOf('{', Math.max(start + 1, end))) {
    const { length, part } = firstPartOf(value.slice(start))
    if (part === undefined) continue
    unread += value.slice(end, start)
    end = start + length
    yield* printedIn(part, levels - 1)
  }
  if (TRACE.test(unread + value.slice(end))) yield undefined
}

/** For text that begins with a brace: that object, or the rest of the quoted text that the brace is in. */
function firstPartOf(text: string): { length: number; part?: unknown } {
  if (text.startsWith('{\\"')) {
    const [escaped] = ESCAPED_TEXT.exec(text) as RegExpExecArray
    return { length: escaped.length, part: parse(`"${escaped}"`) }
  }
  if (text.startsWith('{""')) {
    const [doubled] = CSV_TEXT.exec(text) as RegExpExecArray
    return { length: doubled.length, part: doubled.replaceAll('""', '"') }
  }
  let depth = 0
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
    if (token === '{') depth++
    if (token === '}' && --depth === 0) return { length: index + 1, part: parse(text.slice(0, index + 1)) }
  }
  return { length: 0 }
}

/** Undefined if it is not JSON. */
export function parse(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
