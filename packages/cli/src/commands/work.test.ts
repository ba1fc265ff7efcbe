import { hasServer } from '@meterstone/testbed'
import { describe, expect, it } from 'vitest'
import { HOST, openApp, start } from '../command.fixture.js'

describe.skipIf(!hasServer)('work', () => {
  it('drains with --once, and ends though the host keeps its pool open', async () => {
    const { use, json } = await openApp()
    await use({ acme: 5, globex: 7 })
    expect(await json('work', HOST, '--once')).toMatchObject({ destinations: { billing: { accepted: 2, pending: 0 } } })
  })

  it.each([
    ['SIGTERM', []],
    ['SIGINT', []],
    ['SIGTERM', ['--once']],
  ])('settles what is in flight on %s %j', async (signal, flags) => {
    const { url, use, counts } = await openApp()
    await use({ acme: 5 })
    const { child, output, ended } = start(['work', HOST, ...flags], { DATABASE_URL: url, ANSWER_ON_INPUT: 'yes' })
    const hear = (words: string) => expect.poll(() => output.stderr, { timeout: 30_000 }).toContain(words)

    await hear('delivering')
    child.kill(signal)
    await hear('settling what is in flight')
    child.kill(signal)
    child.stdin.write('answer')

    expect((await ended).code).toBe(0)
    expect(await counts()).toMatchObject({ accepted: 1, sending: 0 })
  })
})
