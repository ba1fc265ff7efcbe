import { appendFileSync, readFileSync, renameSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { withClock } from '../../testing/index.js'
import { durableStore, endOfTurn, machine } from './spool.fixture.js'

afterEach(() => void vi.useRealTimers().restoreAllMocks())

/** A machine on which a meter tracked 100 and died, with or without having reached its database. */
async function afterDeath({ reached = true, database = durableStore() } = {}) {
  const scene = machine(database)
  const { meter, network } = scene.start()
  if (reached) await meter.usage('acme', 'calls')
  network.isDown = true
  meter.track('acme', 'calls', 100)
  await endOfTurn()
  scene.takeForDead()
  return { ...scene, path: join(scene.dir, scene.files()[0]) }
}

describe.each([true, false])('what a dead meter left, having reached its database: %s', (reached) => {
  it("is stored once by new meters that race, and each one's flush includes it", async () => {
    const { start, stored, files } = await afterDeath({ reached })
    const events: unknown[] = []
    const racers = [1, 2, 3].map(() => start({ onEvent: (event) => events.push(event) }))
    expect(await Promise.all(racers.map(({ meter }) => meter.flush().then(() => stored())))).toEqual([
      '100',
      '100',
      '100',
    ])
    expect([files(), events, racers.flatMap(({ errors }) => errors)]).toEqual([
      [],
      [{ type: 'recovered', counters: 1 }],
      [],
    ])
  })

  it('is left for its own database by a meter on another, which says nothing', async () => {
    const { start, stored } = await afterDeath({ reached })
    const elsewhere = durableStore('db.example:5432/other')
    const { meter, errors } = start({}, elsewhere)
    await meter.flush()
    expect([await stored('calls', elsewhere), errors]).toEqual(['0', []])
    await start().meter.flush()
    expect(await stored()).toBe('100')
  })

  it('is kept and reported, once, where the database was made again', async () => {
    const { start, stored, files } = await afterDeath({ reached })
    const remade = durableStore(undefined, Date.now() + 5)
    const { meter, errors } = start({}, remade)
    await meter.flush()
    await meter.flush()
    expect([await stored('calls', remade), files().length, errors]).toMatchObject(['0', 1, [{ code: 'spool_kept' }]])
  })
})

it('finds its database at another address, as through a pooler', async () => {
  const { start, stored, database } = await afterDeath()
  await start({}, { ...database, recovery: { ...database.recovery, address: 'pooler:6432/app' } }).meter.flush()
  expect(await stored()).toBe('100')
})

it.each(['usage', 'record', 'reserve'])('needs no address once a call of %s has resolved', async (call) => {
  const inner = durableStore()
  const identify = () => new Promise(setImmediate).then(inner.recovery.identify)
  const { start, takeForDead, stored } = machine({
    ...inner,
    recovery: { ...inner.recovery, identify, address: undefined },
  })
  const { meter, network } = start()
  await meter[call]('acme', 'tokens', ...(call === 'record' ? [1, { id: 'a' }] : []))
  network.isDown = true
  meter.track('acme', 'calls', 100)
  await endOfTurn()
  takeForDead()
  await start().meter.flush()
  expect(await stored()).toBe('100')
})

it('keeps and reports what is too old for its receipt', async () => {
  const { start, files } = await withClock(new Date(Date.now() - 30 * 86_400_000), () => afterDeath())
  const { meter, errors } = start()
  await meter.flush()
  expect([files().length, errors]).toMatchObject([
    1,
    [{ code: 'spool_kept', message: expect.stringContaining('too old') }],
  ])
})

it('a recovery that fails rejects the flush but not the close, and the next meter finishes it', async () => {
  const { start, stored, database, files } = await afterDeath()
  const recover = (batch) => database.recovery.recover(batch).then(() => Promise.reject(new Error('reply lost')))
  const { meter } = start({}, { ...database, recovery: { ...database.recovery, recover } })
  await expect(meter.flush()).rejects.toThrow('reply lost')
  await meter.close()
  expect(files()).toHaveLength(1)
  await start().meter.flush()
  expect([await stored(), files()]).toEqual(['100', []])
})

describe('a damaged file', () => {
  it('costs only its last write, wherever that was torn', async () => {
    const last = '[1,250,0,7]\n'
    for (let length = 0; length <= last.length; length++) {
      const { start, stored, files, path } = await afterDeath()
      appendFileSync(path, last.slice(0, length))
      const { meter, errors } = start()
      await meter.flush()
      expect([await stored(), files(), errors]).toEqual([length < last.length - 1 ? '100' : '250', [], []])
    }
  })

  it.each([
    ['torn in its first line is removed', (text: string) => text.slice(0, 20), '0', 0],
    [
      'with a bad line inside has the rest counted, and is kept',
      (text: string) => `${text}\0\0\n[1,250,0,7]\n`,
      '250',
      1,
    ],
    ['from a newer release is kept', (text: string) => text.replace('"meterstone":1', '"meterstone":2'), '0', 1],
  ])('%s', async (_, damage, used, kept) => {
    const { start, stored, files, path } = await afterDeath()
    writeFileSync(path, damage(readFileSync(path, 'utf8')))
    const { meter, errors } = start()
    await meter.flush()
    expect([await stored(), files().length, errors.length]).toEqual([used, kept, kept])
  })
})

it("another user's file is not trusted", async () => {
  const { start, stored } = await afterDeath()
  vi.spyOn(process, 'geteuid').mockReturnValue(54_321)
  const { meter, errors } = start()
  await meter.flush()
  expect([await stored(), errors]).toMatchObject(['0', [{ code: 'spool_kept' }]])
})

it('leaves the file of a meter that lives in this thread', async () => {
  vi.useFakeTimers()
  const { start, stored } = machine()
  start().meter.track('acme', 'calls')
  await endOfTurn()
  await start().meter.flush()
  await vi.advanceTimersByTimeAsync(120_000)
  expect(await stored()).toBe('0')
})

it('an idle meter finds within a minute the file of a process whose id is in use again', async () => {
  vi.useFakeTimers()
  const { start, stored, path } = await afterDeath()
  renameSync(path, path.replace(`.${process.pid}.`, `.${process.ppid}.`))
  await start().meter.close()
  expect(await stored()).toBe('0')
  start()
  await vi.advanceTimersByTimeAsync(60_000)
  expect(await stored()).toBe('100')
})

it('a meter that lives for a moment stores an old file of a process whose id is in use again', async () => {
  const { start, stored, path } = await afterDeath()
  const minuteAgo = new Date(Date.now() - 60_000)
  utimesSync(path, minuteAgo, minuteAgo)
  renameSync(path, path.replace(`.${process.pid}.`, `.${process.ppid}.`))
  await start().meter.flush()
  expect(await stored()).toBe('100')
})
