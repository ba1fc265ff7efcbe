// An identifier is random enough to be unique across databases, restored copies included, and ends in its item's
// sequence number, so that it can be looked up without an index of its own.

const IDENTIFIER = /^ms_[0-9a-f]{32}_(\d{1,18})$/

/** Makes the identifiers of one batch. */
export function identifierMaker(): (seq: string) => string {
  const prefix = `ms_${crypto.randomUUID().replaceAll('-', '')}_`
  return (seq) => prefix + seq
}

export function seqOfIdentifier(identifier: string): string | undefined {
  return IDENTIFIER.exec(identifier)?.[1]
}
