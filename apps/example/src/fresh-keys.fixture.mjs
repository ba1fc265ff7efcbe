// The classic mistake: a new idempotency key on every try, so that a lost reply is billed twice.
const { fetch } = globalThis

globalThis.fetch = (url, init) =>
  fetch(url, { ...init, headers: { ...init?.headers, 'idempotency-key': crypto.randomUUID() } })
