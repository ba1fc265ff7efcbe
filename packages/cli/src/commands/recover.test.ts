import { spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createMeter } from '@meterstone/core'
import { postgresStore } from '@meterstone/postgres'
import { hasServer } from '@meterstone/testbed'
import { describe, expect, it } from 'vitest'
import { openApp, start } from '../command.fixture.js'

/** A process tracks, and exits without a flush. Returns its spool folder, and its log as a file. */
function exitUnflushed(url: string) {
  const dir = join(process.env.METERSTONE_SPOOL_DIR, randomUUID())
  const script = `
    import { createMeter } from '@meterstone/core'
    import { postgresStore } from '@meterstone/postgres'
    import { connect } from '@meterstone/testbed'
    const store = postgresStore((await connect(process.env.URL)).db)
    const meter = createMeter({ store, features: { tokens: {}, gb: { decimals: 3 } } })
    await meter.usage('acme', 'tokens')
    meter.track('acme', 'tokens', 1000)
    meter.track('acme', 'gb', 0.5)
    process.exit()`
  const options = { cwd: import.meta.dirname, env: { URL: url, METERSTONE_SPOOL_DIR: dir }, encoding: 'utf8' } as const
  const { stderr } = spawnSync(process.execPath, ['--input-type=module', '--eval', script], options)
  writeFileSync(`${dir}.log`, stderr.replace(/^/gm, '2026-01-15T12:00:00Z web-1 '))
  return { dir, log: `${dir}.log`, lines: stderr.split('\n') }
}

describe.skipIf(!hasServer)('recover', () => {
  it('counts once, from part of a log, the whole log, the folder and a meter', async () => {
    const { url, db, json, meter } = await openApp()
    const { dir, log, lines } = exitUnflushed(url)
    const piped = start(['recover'], { DATABASE_URL: url })
    piped.child.stdin.end(lines[2])
    expect(await piped.ended).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Counted 1 sum.*\n +gb: 0.5\n$/),
    })
    expect(await json('recover', log, dir)).toMatchObject({ counted: 1, alreadyCounted: 3, totals: { tokens: '1000' } })

    await createMeter({ store: postgresStore(db), features: { tokens: {} }, spool: { dir } }).close()
    expect(readdirSync(dir)).toEqual([])
    expect([await meter.usage('acme', 'tokens'), await meter.usage('acme', 'gb')]).toMatchObject([
      { used: 1000 },
      { used: 0.5 },
    ])
  })

  it('leaves out, for a person, a feature that is stored under another aggregation', async () => {
    const { url, db, meterstone } = await openApp()
    const { log } = exitUnflushed(url)
    const levels = createMeter({ store: postgresStore(db), features: { gb: { aggregation: 'max' } } })
    await levels.record('acme', 'gb', 3, { id: 'level' })
    await levels.close()
    expect(await meterstone('recover', log)).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/tokens: 1000\nLeft out 1 sum .* another aggregation/),
    })
  })

  it('reads a spool file whose keys hold a line separator', async () => {
    const { url, json, meter } = await openApp()
    const { dir } = exitUnflushed(url)
    const file = join(dir, readdirSync(dir)[0])
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('acme', 'ac\u2028me').trimEnd())
    expect(await json('recover', dir)).toMatchObject({ counted: 2, damaged: 0 })
    expect(await meter.usage('ac\u2028me', 'tokens')).toMatchObject({ used: 1000 })
  })

  it("leaves out another database's usage, unless it is forced file by file", async () => {
    const { dir, log } = exitUnflushed((await openApp()).url)
    const { meterstone, json, meter } = await openApp()
    const [left, folder] = [await meterstone('recover', log), await meterstone('recover', dir, '--force')]
    expect(left).toMatchObject({ code: 2, stdout: expect.stringContaining('Left out 2 sums') })
    expect([folder.code, (await meter.usage('acme', 'tokens')).used]).toEqual([1, 0])
    const file = join(dir, readdirSync(dir)[0])
    expect(await json('recover', file, log, '--force')).toMatchObject({ counted: 2, alreadyCounted: 2, unplaced: 0 })
  })
})
