import { InvalidUsageError } from '../../errors.js'
import { isPlainObject } from '../../json.js'
import { show, showKind } from '../../text.js'

/** Refuses a misspelt option, which would otherwise count usage at the wrong time or outside its transaction. */
export function checkCallOptions(options: unknown, known: readonly string[]): void {
  if (!isPlainObject(options)) {
    throw new InvalidUsageError('options', `must be an object with ${known.join(', ')}, not ${showKind(options)}`)
  }
  for (const key in options) {
    if (!known.includes(key)) throw new InvalidUsageError('options', `has ${show(key)}, but takes ${known.join(', ')}`)
  }
}
