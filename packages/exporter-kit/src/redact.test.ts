import { expect, test } from 'vitest'
import { redact } from './redact.js'

test.each([
  'connect to postgres://app:hunter2@db/main failed',
  'https://app:a@b/hunter2@example.com',
  'https://hunter2@example.com',
  'GET https://example.com/usage?key=hunter2&x=1',
  'Authorization: Token hunter2',
  '{"authorization":"Digest hunter2"}',
  'Cookie: a=b; session=hunter2',
  'sent bearer hunter2 and got 401',
  'sent Basic hunter2AAAA==',
  'x-api-key: hunter2',
  '{"client_secret": "two words hunter2"}',
  String.raw`"{\"apiKey\":\"hunter2\"}"`,
  "password='my hunter2'",
  'Invalid API Key provided: hunter2',
  'no such key sk_live_hunter2',
  'no such key sk-proj-hunter2abcdef',
  'bad eyJhbGciOi.hunter2.c2ln',
])('hides the secret in %s', (text) => {
  expect(redact(text)).not.toContain('hunter2')
  expect(redact(redact(text))).toBe(redact(text))
})

test.each([
  'unknown_customer',
  'No such customer: cus_123',
  'tokens: 5 is not a valid quantity',
  'POST https://example.com/usage failed',
  'the bearer token expired',
  'Basic authentication is required',
  'the task_identifier is too long',
])('leaves %s alone', (text) => {
  expect(redact(text)).toBe(text)
})

test('cuts a long text between words, so that half a URL does not keep its password', () => {
  const cut = redact(`${'word '.repeat(196)}https://app:hunter2hunter2@example.com ${'x'.repeat(1e6)}`)
  expect(cut).toBe(`${'word '.repeat(196).trim()}…`)
})
