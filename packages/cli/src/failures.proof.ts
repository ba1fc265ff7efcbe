import { it } from 'vitest'
import { HOST, start } from './command.fixture.js'
import { expectOneLine, fakeServer } from './failures.fixture.js'

it('a failure is one line for a server that never answers, hangs up, or is not Postgres', async () => {
  const silent = await fakeServer(() => {})
  const curt = await fakeServer((socket) => socket.end())
  const web = await fakeServer((socket) => socket.end('HTTP/1.1 400 Bad Request\r\n\r\n'))
  const results = await Promise.all([
    ...[silent, curt, web].map(({ env }) => start(['status'], env).ended),
    start(['work', HOST], silent.env).ended,
  ])
  for (const result of results) expectOneLine(result, 'Cannot connect to the database')
})
