import { messageOf } from '@meterstone/core/internal'

const URL_PASSWORD = /(:\/\/[^\s:/]*:)\S*@/g
const KEYWORD_PASSWORD = /(password=)[^\s&]+/gi

/** A failure in one line. A mistyped argument or an error from a host's module may quote a URL with its password. */
export function explain(thrown: unknown): string {
  const lines = messageOf(thrown).trim().split('\n')
  return lines
    .map((line) => line.trim())
    .join(' ')
    .replace(URL_PASSWORD, '$1***@')
    .replace(KEYWORD_PASSWORD, '$1***')
}
