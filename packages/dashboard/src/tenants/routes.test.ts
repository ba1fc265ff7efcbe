import { createMeter } from '@meterstone/core'
import { DRIVERS, hasServer } from '@meterstone/testbed'
import { describe, expect, it } from 'vitest'
import { sitesOn } from '../database.fixture.js'
import { AWKWARD_KEYS, HOSTILE, tenantKeys } from '../site.fixture.js'

describe.each(hasServer ? DRIVERS : (['pglite'] as const))('on %s', (driver) => {
  const open = sitesOn(driver)

  it('shows periods, days, holds, events and corrections, exactly', async () => {
    const { meter, read } = await open()
    await meter.record('acme', 'tokens', 7, { id: 'old', occurredAt: new Date('2020-02-10') })
    await meter.record('acme', 'storage_gb', 2n ** 64n, { id: 'huge', properties: { region: 'eu' } })
    await meter.correct('acme', 'storage_gb', 0.125, { id: 'refund', of: 'huge' })
    await meter.record('other', 'tokens', 999, { id: 'theirs' })
    await meter.reserve('acme', 'tokens', 300)
    await meter.reserve('acme', 'tokens', 45)
    const words = await read('/tenant?key=acme')
    expect(words).toContain('storage_gb 18,446,744,073,709,551,615.875 in 30 days')
    expect(words).toContain('Feb 1 – 29, 2020 tokens 7')
    expect(words).toMatch(/Held tokens .* 2 345 Events/)
    expect(words).toMatch(/refund .* -0.125 correction of huge huge .*region.* old Feb 10, 2020/)
    expect(words).not.toContain('theirs')
  })

  it('adds up no levels, and shows values and dimensions as text', async () => {
    const { store, outbox, get, read } = await open({}, { groupBy: { calls: ['model'] } })
    const features = {
      seats: { aggregation: 'max' },
      users: { aggregation: 'unique' },
      calls: { dimensions: ['model'] },
    }
    const meter = createMeter({ store, features })
    await meter.record('acme', 'seats', 9, { id: 'then', occurredAt: new Date(Date.now() - 86_400_000) })
    await meter.record('acme', 'seats', 4, { id: 'now' })
    await meter.record('acme', 'users', HOSTILE, { id: 'visit' })
    await meter.record('acme', 'calls', 7, { id: 'call', dimensions: { model: HOSTILE } })
    await meter.close()
    await outbox.drain()
    const words = await read('/tenant?key=acme')
    expect(words).toContain('seats 9 on the highest of 30 days')
    expect(words).toContain('users 1 new to their periods in 30 days')
    expect(words).toMatch(/calls 7 .*model.*img.* users .*img.* seats 4 .* seats 9/)
    const item = (await outbox.list()).items.find(({ feature }) => feature === 'calls')
    expect(await read(`/items/${item.id}`)).toMatch(/Dimensions .*model.*img.* Destination/)
    for (const path of ['/tenant?key=acme', `/items/${item.id}`])
      expect(await (await get(path)).text()).not.toContain('<img src=x')
  })

  it('reaches a tenant with any key', async () => {
    const { use, get } = await open()
    await use(AWKWARD_KEYS)
    const links = [...(await (await get('/tenants')).text()).matchAll(/href="\/admin(\/tenant\?[^"]*)"/g)]
    const keys = links.map(([, path = '']) => new URLSearchParams(path.split('?')[1]).get('key'))
    expect(keys.sort()).toEqual([...AWKWARD_KEYS].sort())
    for (const [, path = ''] of links) expect((await get(path)).status, path).toBe(200)
  })

  it('searches in any case, takes wildcards for text, and puts an exact match first', async () => {
    const { use, read } = await open()
    await use(['Big_Co', 'bigXco', 'co', '100%'])
    const found = async (text: string) => (await read(`/tenants?q=${text}`)).match(/\S+(?= 10 tokens)/g)
    expect(await found('G_c')).toEqual(['Big_Co'])
    expect(await found('%25')).toEqual(['100%'])
    expect(await found('co')).toEqual(['co', 'Big_Co', 'bigXco'])
    expect(await read('/tenants?q=zzz')).toContain('No tenant matches')
  })

  it('pages through tenants and events with no gap or repeat', async () => {
    const { use, get, meter } = await open()
    async function walk(first: string, pattern: RegExp) {
      const seen: string[] = []
      for (let path: string | undefined = first; path; ) {
        const markup: string = await (await get(path)).text()
        seen.push(...(markup.match(pattern) ?? []))
        path = /rel="next" href="\/admin([^"]*)"/.exec(markup)?.[1]?.replaceAll('&amp;', '&')
      }
      return seen
    }
    await use([...tenantKeys(101), 'rg'])
    expect(await walk('/tenants?q=rg', /(?<=<bdi>)o?rg\w*/g)).toEqual(['rg', ...tenantKeys(101)])
    const ids = Array.from({ length: 41 }, (_, index) => `event_${index}`)
    for (const id of ids) await meter.record('acme', 'tokens', 1, { id })
    expect(await walk('/tenant?key=acme', /event_\d+/g)).toEqual(ids.reverse())
  })
})
