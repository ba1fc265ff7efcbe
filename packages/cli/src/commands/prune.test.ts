import { hasServer } from '@meterstone/testbed'
import { expect, it } from 'vitest'
import { openApp } from '../command.fixture.js'

it.skipIf(!hasServer)('prunes only with --yes, and keeps the totals', async () => {
  const { meter, outbox, json } = await openApp()
  await meter.record('acme', 'tokens', 5, { id: 'one' })
  await outbox.drain()
  expect(await json('prune', '--before', '90d', '--yes')).toMatchObject({ items: 0, events: 0 })

  expect(await json('prune', '--before', '2999-01-01')).toMatchObject({ applied: false, items: 1, events: 1 })
  expect((await outbox.list()).items).toHaveLength(1)

  expect(await json('prune', '--before', '2999-01-01', '--yes')).toMatchObject({ applied: true, items: 1, events: 1 })
  expect(await json('items')).toEqual({ items: [], next: null })
  expect((await json('reconcile')).counters).toMatchObject([{ counted: '5', accepted: '5' }])
})
