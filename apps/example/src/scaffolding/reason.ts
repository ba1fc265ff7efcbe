/** Why something failed, on one line. A connection that is refused on every address has a code and no message. */
export function reasonOf(thrown: unknown): string {
  const { message, code } = thrown as NodeJS.ErrnoException
  return String(message || code).replace(/\p{Cc}+/gu, ' ')
}
