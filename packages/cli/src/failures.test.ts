import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { hasServer } from '@meterstone/testbed'
import { describe, expect, it, onTestFinished } from 'vitest'
import { commandOn, emptyDatabase, HOST } from './command.fixture.js'

const PASSWORD = 'hunter2'

function expectOneLine(result: object, words: string) {
  expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^meterstone: .*\n$/) })
  expect(result.stderr).toContain(words)
  expect(result.stderr).not.toContain(PASSWORD)
}

async function fakeServer(onConnection: (socket: Socket) => void) {
  const server = createServer((socket) => onConnection(socket.on('error', () => {}))).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  return { server, ...commandOn({ DATABASE_URL: `postgres://app:${PASSWORD}@127.0.0.1:${server.address().port}/app` }) }
}

describe('a failure is one line', () => {
  it.each([
    [undefined, 'DATABASE_URL is not set'],
    [`app:${PASSWORD}@127.0.0.1/app`, 'DATABASE_URL is not a URL'],
    [`postgres://app:${PASSWORD}@127.0.0.1:99999/app`, 'DATABASE_URL'],
  ])('for the URL %s', async (DATABASE_URL, words) => {
    expectOneLine(await commandOn({ DATABASE_URL }).meterstone('status', '--json'), words)
  })

  it('for a closed port', async () => {
    const { server, meterstone } = await fakeServer(() => {})
    await once(server.close(), 'close')
    expectOneLine(await meterstone('migrate'), 'ECONNREFUSED')
  })

  it('for a server that never answers, hangs up, or is not Postgres', async () => {
    const silent = await fakeServer(() => {})
    const curt = await fakeServer((socket) => socket.end())
    const web = await fakeServer((socket) => socket.end('HTTP/1.1 400 Bad Request\r\n\r\n'))
    const results = await Promise.all([
      ...[silent, curt, web].map(({ meterstone }) => meterstone('status')),
      silent.meterstone('work', HOST),
    ])
    for (const result of results) expectOneLine(result, 'Cannot connect to the database')
  })

  it.each([
    [['stauts'], 'Did you mean status?'],
    [['status', `--url=postgres://app:${PASSWORD}@127.0.0.1/app`], 'unknown option'],
    [['items', '--state', '\x1b[2J\u202e'], '\\u001b[2J\\u202e'],
    [['prune'], '--before'],
    [['usage', '--from', '2026-02-01', '--to', '2026-01-01'], '--to must not be before --from'],
    [['resolve', 'accept', '1', '--note', ' '], 'Say why'],
    [['resolve', 'forgive', '1', '--note', 'x'], 'name one action'],
    [['resolve', 'discard', '--note', 'x', '--yes'], 'say which items'],
    [['resolve', 'discard', '1', '--tenant', 'acme', '--note', 'x'], 'not both'],
    [['work', 'nowhere.js'], 'no such file'],
    [['work', HOST, '--schema', 'other'], '--schema does not go with a module'],
  ])('for the arguments %j', async (args, words) => expectOneLine(await commandOn({}).meterstone(...args), words))

  it.each([
    ['export default {}', 'must export the result of createOutbox'],
    [`throw new Error('Bad URL:\\n postgres://app:${PASSWORD}@127.0.0.1/app')`, 'Bad URL: postgres://app:***@'],
  ])('for the module %s', async (source, words) => {
    const folder = mkdtempSync(join(tmpdir(), 'meterstone-cli-'))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    writeFileSync(join(folder, 'a #1.mjs'), source)
    expectOneLine(await commandOn({}).meterstone('work', join(folder, 'a #1.mjs')), words)
  })

  it.skipIf(!hasServer)('for a schema that was never migrated', async () => {
    const { meterstone } = await emptyDatabase()
    for (const args of [['status'], ['usage', '--json'], ['items', '--json'], ['reconcile'], ['work', HOST]]) {
      expectOneLine(await meterstone(...args), 'meterstone migrate')
    }
  })
})
