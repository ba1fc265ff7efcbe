import fs, { mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { toDecimal } from '../../index.js'
import { granted } from '../meter.fixture.js'
import type { Copies } from './copies.js'
import { recoverCopies, targetOf } from './recover.js'
import { endOfTurn, machine } from './spool.fixture.js'

afterEach(() => void vi.useRealTimers().restoreAllMocks().unstubAllEnvs())

const quantities = (copies: Copies[]) =>
  copies.flatMap(({ writers }) => writers.flatMap(({ sums }) => [...sums.values()].map((sum) => sum.quantity)))

it('has each turn by its end, is private, and is empty after a close', async () => {
  const { start, dir, files, copies } = machine()
  const { meter } = start()
  meter.track('acme', 'calls', 2)
  expect(files()).toEqual([])
  await endOfTurn()
  expect(quantities(copies())).toEqual(['2'])
  for (const [quantity, sum] of [
    [3, '5'],
    [2 ** 40, '1099511627781'],
    [10n ** 20n, '100000001099511627781'],
  ]) {
    meter.track('acme', 'calls', quantity)
    await endOfTurn()
    expect(quantities(copies())).toEqual([sum])
  }
  expect([dir, join(dir, files()[0])].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600])
  await meter.close()
  expect(files()).toEqual([])
})

it('stays small through a long outage', async () => {
  const { start, dir, files, copies } = machine()
  const { meter, network } = start()
  network.isDown = true
  let largest = 0
  for (let turn = 1; turn <= 20_000; turn++) {
    meter.track('acme', 'gb', 0.001)
    await endOfTurn()
    if (turn % 100 > 0) continue
    await meter.flush().catch(() => {})
    largest = Math.max(largest, ...files().map((name) => statSync(join(dir, name)).size))
  }
  expect([files().length, quantities(copies())]).toEqual([1, ['0.1', '19.9']])
  expect(largest).toBeLessThan(50_000)
})

it('loses and doubles nothing, whenever copies are taken and recovered, and whatever their writer does next', async () => {
  const step = fc.oneof(
    fc.record({ track: fc.integer({ min: 1, max: 5000 }) }),
    fc.record({ commit: fc.integer({ min: 1, max: 5000 }) }),
    fc.constantFrom('flush', 'lose reply', 'go down', 'come up', 'copy', 'recover a copy', 'be taken for dead'),
  )
  await fc.assert(
    fc.asyncProperty(fc.array(step, { size: 'medium' }), fc.boolean(), async (steps, closes) => {
      const { start, copies, takeForDead, stored, database } = machine()
      const { meter, network } = start()
      const target = await targetOf(database.recovery, Date.now)
      const held: Copies[] = []
      let total = 0n
      for (const each of steps) {
        if (each === 'lose reply' && !network.isDown) {
          meter.track('acme', 'calls')
          network.loseReply('flush')
        }
        if (each === 'flush' || each === 'lose reply') await meter.flush().catch(() => {})
        else if (each === 'go down' || each === 'come up') network.isDown = each === 'go down'
        else if (each === 'copy') held.push(...copies())
        else if (each === 'recover a copy') await (held[0] && recoverCopies(target, held.shift()))
        else if (each === 'be taken for dead') {
          takeForDead()
          await start().meter.close()
        } else if ('track' in each) meter.track('acme', 'gb', each.track / 1000)
        else {
          const wasDown = network.isDown
          network.isDown = false
          const hold = await granted(meter.reserve('acme', 'gb', 1))
          network.isDown = true
          await hold.commit(each.commit / 1000).catch(() => {})
          network.isDown = wasDown
        }
        if (typeof each === 'object') total += BigInt(each.track ?? each.commit) * 10n ** 9n
        await endOfTurn()
      }
      network.isDown = !closes
      if (closes) await meter.close()
      takeForDead()
      await start().meter.close()
      expect(await stored('gb')).toBe(toDecimal(total))
      for (const copy of held) await recoverCopies(target, copy)
      expect(await stored('gb')).toBe(toDecimal(total))
    }),
  )
})

it('a copy that is recovered after its writer has closed cleanly counts nothing', async () => {
  const { start, copies, stored, database } = machine()
  const { meter } = start()
  meter.track('acme', 'calls', 5)
  await endOfTurn()
  const [copy] = copies()
  await meter.close()
  const recovered = await recoverCopies(await targetOf(database.recovery, Date.now), copy)
  expect([recovered.alreadyCounted, await stored()]).toEqual([1, '5'])
})

describe('a commit', () => {
  it('that is stored at once never touches the disk', async () => {
    vi.useFakeTimers()
    const opened = vi.spyOn(fs, 'openSync')
    await machine()
      .start()
      .meter.withQuota('acme', 'tokens', 10, () => {})
    await vi.advanceTimersByTimeAsync(1000)
    expect(opened).not.toHaveBeenCalled()
  })

  it('that gets no answer is spooled while it waits', async () => {
    vi.useFakeTimers()
    const { start, copies, files } = machine()
    const { meter, network } = start()
    const hold = await granted(meter.reserve('acme', 'tokens', 10))
    const paused = network.pause('applyHolds', 'request')
    const committed = hold.commit(7)
    await vi.advanceTimersByTimeAsync(100)
    expect(quantities(copies())).toEqual(['7'])
    paused.resume()
    await committed
    expect(files()).toEqual([])
  })
})

it('a meter that was taken for dead reads and reserves with its usage counted once', async () => {
  const { start, takeForDead, stored } = machine()
  const { meter } = start()
  for (const [total, call] of [
    [30, () => meter.usage('acme', 'tokens')],
    [60, () => meter.reserve('acme', 'tokens', 40)],
  ] as const) {
    meter.track('acme', 'tokens', 30)
    await endOfTurn()
    takeForDead()
    await start().meter.flush()
    expect([await stored('tokens'), await call()]).toMatchObject([`${total}`, { used: total }])
  }
})

describe('where it is', () => {
  it('METERSTONE_SPOOL_DIR moves it, and false turns it off', async () => {
    const { start, dir, files } = machine()
    vi.stubEnv('METERSTONE_SPOOL_DIR', dir)
    for (const [spool, count] of [
      [false, 0],
      [undefined, 1],
    ]) {
      start({ spool }).meter.track('acme', 'calls')
      await endOfTurn()
      expect(files()).toHaveLength(count)
    }
  })

  it("is by default a folder of the user's own, and nobody else's of that name", async () => {
    const { start, root } = machine()
    vi.stubEnv('METERSTONE_SPOOL_DIR', '').stubEnv('TMPDIR', root)
    const own = start({ spool: undefined })
    own.meter.track('acme', 'calls')
    await endOfTurn()
    expect(fs.readdirSync(join(root, `meterstone-${process.geteuid()}`))).toHaveLength(1)

    vi.spyOn(process, 'geteuid').mockReturnValue(54_321)
    mkdirSync(join(root, 'trap'))
    symlinkSync(join(root, 'trap'), join(root, 'meterstone-54321'))
    const { meter, errors } = start({ spool: undefined })
    meter.track('acme', 'calls')
    await endOfTurn()
    expect([errors, fs.readdirSync(join(root, 'trap'))]).toMatchObject([[{ code: 'spool_failed' }], []])
  })

  it('comes back whole after someone has deleted it', async () => {
    const { start, dir, copies } = machine()
    const { meter } = start()
    meter.track('acme', 'calls', 2)
    await endOfTurn()
    rmSync(dir, { recursive: true })
    meter.track('acme', 'gb', 0.5)
    await endOfTurn()
    expect(quantities(copies())).toEqual(['2', '0.5'])
  })
})

describe('a disk that fails is reported once, and counting goes on', () => {
  it('when the folder cannot be made', async () => {
    const { start, root, stored } = machine()
    writeFileSync(join(root, 'file'), '')
    const { meter, errors } = start({ spool: { dir: join(root, 'file', 'spool') } })
    for (let turn = 0; turn < 3; turn++) {
      meter.track('acme', 'calls')
      await endOfTurn()
      await meter.flush()
    }
    expect([await stored(), errors]).toMatchObject(['3', [{ code: 'spool_failed' }]])
  })

  it('when it fills up in the middle of a line, and the spool resumes once there is room', async () => {
    vi.useFakeTimers()
    const { start, dir, files, copies } = machine()
    const { meter, errors } = start()
    const track = async (quantity: number) => {
      meter.track('acme', 'calls', quantity)
      await endOfTurn()
    }
    await meter.usage('acme', 'calls')
    await track(2)
    const { writeSync } = fs
    const full = vi
      .spyOn(fs, 'writeSync')
      .mockImplementationOnce((fd, buffer) => writeSync(fd, buffer, 0, 4))
      .mockImplementation(() => {
        throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' })
      })
    await track(30)
    await vi.advanceTimersByTimeAsync(10_000)
    await track(400)
    expect(readFileSync(join(dir, files()[0]), 'utf8')).toMatch(/\n\[1,3$/)
    expect([quantities(copies()), errors]).toMatchObject([['2'], [{ code: 'spool_failed' }]])

    full.mockRestore()
    await vi.advanceTimersByTimeAsync(10_000)
    expect(quantities(copies())).toEqual(['432'])
    await track(5000)
    expect(quantities(copies())).toEqual(['5432'])
  })
})
