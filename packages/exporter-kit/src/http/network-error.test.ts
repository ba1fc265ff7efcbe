import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect, test } from 'vitest'
import { outcomeOfError } from './network-error.js'

test('a closed connection is uncertain, and a refused one is a retry', async () => {
  const server = createServer((request) => request.socket.destroy())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`

  expect(await fetch(url, { method: 'POST' }).catch(outcomeOfError)).toMatchObject({ status: 'uncertain' })
  await once(server.close(), 'close')
  expect(await fetch(url, { method: 'POST' }).catch(outcomeOfError)).toEqual({
    status: 'retry',
    afterSeconds: null,
    detail: expect.stringContaining('ECONNREFUSED'),
  })
})

test('a timeout, a circle of causes and a value that is no error are uncertain', () => {
  const circular = new Error('again')
  circular.cause = circular
  for (const error of [new DOMException('late', 'TimeoutError'), circular, undefined])
    expect(outcomeOfError(error).status).toBe('uncertain')
})
