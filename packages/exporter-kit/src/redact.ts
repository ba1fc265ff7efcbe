/** Room for any provider's message, while a page of HTML does not fill a row for every attempt. */
const MAX_LENGTH = 1000
/** A word that the cut would sever is dropped, up to this length: half a secret no longer looks like one. */
const MAX_SEVERED_LENGTH = 200

const SECRET_NAME =
  /(?:password|passwd|pwd|secret|token|credentials?|signature|(?:api|access|secret|private|auth)[ _-]?key)/
const ASSIGNMENT = /(?: provided)?\\?["']?\s*[:=]\s*/
const VALUE = /(?:\[redacted]|\\?"[^"]*"?|'[^']*'?|[^\s,;&]+)/

/** Each keeps its first group, and loses the rest of its match. */
const SECRETS = [
  // A URL's user and password, then its query.
  /(:\/\/)\S+(?=@)/g,
  /(:\/\/[^\s?]*\?)[^\s"']+/g,
  // Headers that are secret to the end of their value.
  /((?:authorization|cookie)\\?["']?\s*[:=]\s*\\?["']?)[^\r\n"']+/gi,
  /(\bBearer\s+)(?!token\b)[^\s"',;]+/gi,
  /(\bBasic\s+)(?![a-z]+\b)[A-Za-z0-9+/]{8,}=*/g,
  // A value under a telling name, in JSON, a form or a sentence.
  new RegExp(`(${SECRET_NAME.source}${ASSIGNMENT.source})${VALUE.source}`, 'gi'),
  // Keys that announce themselves, and JSON web tokens.
  /(\b(?:[sr]k_(?:live|test)_|whsec_))[\w*-]+/g,
  /(\b(?:sk[_-]|gh[pousr]_|xox[abprs]-))(?!live_|test_)[\w*-]{8,}/g,
  /(\b)eyJ[\w-]+\.[\w-]+\.[\w-]*/g,
]

/**
 * Makes text from a provider or its client fit to store and show: bounded, and without what looks like a secret.
 * It is a net, not a proof, since a key with no telling name or shape passes through.
 *
 * @example
 * redact('POST https://app:hunter2@example.com failed') // 'POST https://[redacted]@example.com failed'
 */
export function redact(text: string): string {
  return storable(SECRETS.reduce((rest, secret) => rest.replace(secret, '$1[redacted]'), shorten(text)))
}

/** Postgres refuses NUL and lone surrogates, and one refused answer would fail the settling of its whole batch. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll('\0', '\uFFFD')
}

function shorten(text: string): string {
  if (text.length <= MAX_LENGTH) return text
  return `${text.slice(0, Math.max(text.lastIndexOf(' ', MAX_LENGTH), MAX_LENGTH - MAX_SEVERED_LENGTH))}…`
}
