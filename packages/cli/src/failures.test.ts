import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { hasServer } from '@meterstone/testbed'
import { describe, it, onTestFinished } from 'vitest'
import { commandOn, emptyDatabase, HOST, start } from './command.fixture.js'
import { expectOneLine, fakeServer, PASSWORD } from './failures.fixture.js'

describe('a failure is one line', () => {
  it.each([
    [undefined, 'DATABASE_URL is not set'],
    [`app:${PASSWORD}@127.0.0.1/app`, 'DATABASE_URL is not a URL'],
    [`postgres://app:${PASSWORD}@127.0.0.1:99999/app`, 'DATABASE_URL'],
  ])('for the URL %s', async (DATABASE_URL, words) => {
    expectOneLine(await commandOn({ DATABASE_URL }).meterstone('status', '--json'), words)
  })

  it('for a closed port', async () => {
    const { server, env } = await fakeServer(() => {})
    await once(server.close(), 'close')
    expectOneLine(await start(['migrate'], env).ended, 'ECONNREFUSED')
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
    ['export default () => {}', 'a function. Export what it returns'],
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
