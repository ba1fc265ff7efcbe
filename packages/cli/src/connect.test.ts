import { createMeter } from '@meterstone/core'
import { postgresStore } from '@meterstone/postgres'
import { hasPgBouncer, hasServer, startPgBouncer } from '@meterstone/testbed'
import { expect, it, onTestFinished } from 'vitest'
import { commandOn, emptyDatabase, HOST } from './command.fixture.js'

it.skipIf(!hasServer || !hasPgBouncer)('works through PgBouncer, and tells a wrong password in one line', async () => {
  const { db, url } = await emptyDatabase()
  const pooler = await startPgBouncer(url, 1)
  onTestFinished(pooler.remove)
  const { json } = commandOn({ DATABASE_URL: pooler.url })

  expect(await json('migrate')).toMatchObject({ from: 0 })
  const meter = createMeter({ store: postgresStore(db), features: { tokens: {} }, flushOnExit: false })
  await meter.record('acme', 'tokens', 5, { id: 'one' })
  expect(await json('work', HOST, '--once')).toMatchObject({ destinations: { billing: { accepted: 1 } } })
  expect(await json('usage')).toMatchObject({ usage: [{ used: '5' }] })
  expect(await json('reconcile')).toMatchObject({ counters: [{ accepted: '5' }] })
  expect(await json('prune', '--before', '2999-01-01', '--yes')).toMatchObject({ items: 1 })
  expect(await json('retire', 'billing', '--note', 'x', '--yes')).toMatchObject({ applied: true })

  const wrong = new URL(pooler.url)
  wrong.password = 'hunter2'
  expect(await commandOn({ DATABASE_URL: wrong.href }).meterstone('status')).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^meterstone: Cannot connect (?!.*hunter2).*authentication failed\n$/),
  })
})
