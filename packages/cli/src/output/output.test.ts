import { once } from 'node:events'
import { rejected } from '@meterstone/exporter-kit'
import { hasServer } from '@meterstone/testbed'
import { describe, expect, it } from 'vitest'
import { openApp, start } from '../command.fixture.js'

const HOSTILE = 'a\x1b[2J\r\n\x7f\x9b\u202e\u2066\u2028z'
const RAW = /[\p{Cc}\p{Bidi_Control}\p{Zl}]/u

describe.skipIf(!hasServer)('output', () => {
  it('escapes control characters, and JSON still gives them back', async () => {
    const app = await openApp({ [HOSTILE]: rejected(HOSTILE) })
    await app.bill({ [HOSTILE]: 1 })
    const commands = [['usage'], ['items'], ['items', await app.idOf(HOSTILE)], ['reconcile']]
    for (const args of [...commands, ...commands.map((args) => [...args, '--json']), ['reconcile', HOSTILE]]) {
      const { stdout, stderr } = await app.meterstone(...args)
      expect(stdout + stderr).toContain('\\u202e')
      expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(RAW)
    }
    expect((await app.json('items')).items[0].tenantKey).toBe(HOSTILE)
  })

  it('is whole over many pages, and ends quietly when its reader goes', async () => {
    const tenants = Array.from({ length: 2500 }, (_, index) => `tenant-${String(index).padStart(4, '0')}`)
    const app = await openApp({ [tenants.at(-1)]: rejected('no') })
    await app.bill(Object.fromEntries(tenants.map((tenant) => [tenant, 1])))
    const keys = (rows) => rows.map((row) => row.tenantKey).sort()

    expect(keys((await app.json('items')).items)).toEqual(tenants)
    expect(keys((await app.json('usage')).usage)).toEqual(tenants)
    expect(keys((await app.json('usage', '--daily')).usage)).toEqual(tenants)
    expect(keys((await app.json('reconcile')).counters)).toEqual(tenants)
    expect((await app.meterstone('items')).stdout.trimEnd().split('\n')).toHaveLength(2501)

    const first = await app.json('items', '--limit', '1001')
    const rest = await app.json('items', '--after', first.next)
    expect([first.items.length, rest.items.length, rest.next]).toEqual([1001, 1499, null])

    // Only the last counter needs a person, and reconcile must still find it.
    for (const [command, expected] of Object.entries({ items: 0, reconcile: 2 })) {
      const { child, ended } = start([command, '--json'], { DATABASE_URL: app.url })
      await once(child.stdout, 'data')
      child.stdout.destroy()
      const { code, stderr } = await ended
      expect([code, stderr.replace(/^Reconciling.*\n/gm, '')]).toEqual([expected, ''])
    }
  })
})
