import { expect, it } from 'vitest'
import { granted, setUp } from '../meter.fixture.js'
import { Run } from './run.js'

const features = { tokens: { dimensions: ['kind', 'model'] } }
const large = { dimensions: { model: 'large' } }
const part = (quantity, kind) => ({ quantity, dimensions: { kind } })
const manyParts = (length) => Array.from({ length }, (_, index) => part(1, `${index}`))

async function stored(meter) {
  const groups = await meter.breakdown('acme', 'tokens', { groupBy: ['model', 'kind'] })
  return groups.map(({ dimensions, used }) => `${dimensions.model} ${dimensions.kind} ${used}`)
}

it("parts are laid over the reservation's dimensions, and count once though the reply is lost", async () => {
  const { meter, other, network } = setUp({ features })
  const hold = await granted(meter.reserve('acme', 'tokens', 100, large))
  network.loseReply('applyHolds')
  const parts = [part(60, 'input'), part(5, 'input'), { quantity: '9', dimensions: { model: null } }, { quantity: 1 }]
  await expect(hold.commit(parts)).rejects.toThrow('reply lost')
  const expected = ['large input 65', 'null null 9', 'large null 1']
  expect(await stored(meter)).toEqual(expected)
  await meter.flush()
  expect([await stored(other), (await other.usage('acme', 'tokens')).held]).toEqual([expected, 0])
})

it('the parts of a commit stay in one write, however full that is', async () => {
  const { meter, network } = setUp({ features })
  const holds = await Promise.all([1, 2, 3].map(() => granted(meter.reserve('acme', 'tokens'))))
  await expect(holds[0].commit(manyParts(1001))).rejects.toMatchObject({ field: 'dimensions' })
  await Promise.all(holds.map((hold) => hold.commit(manyParts(700))))
  const sizes = network.callsTo('applyHolds').map(([{ ends }]) => ends.length)
  expect(sizes.filter(Boolean)).toEqual([1400, 700])
})

it('running work adds parts, and setTotal replaces them', async () => {
  const { meter, other, errors } = setUp({ features })
  const work = (hold) => {
    hold.add(1000, { dimensions: { kind: 'guess' } })
    hold.setTotal([part(60, 'input'), part(undefined, 'cached')])
    hold.add(2, { dimensions: { kind: 'output' } })
    hold.add(3, { dimensions: { kind: 'output' } })
    throw new Error('aborted')
  }
  await expect(meter.withQuota('acme', 'tokens', 100, work, large)).rejects.toThrow('aborted')
  expect([await stored(other), errors.length]).toEqual([['large input 60', 'large output 5'], 1])
})

it.each([
  ['grow', [part(60, 'input'), part(9, 'output')], ['output 4']],
  ['move to another part', [part(66, 'cached')], ['cached 1']],
  ['shrink', [part(1, 'cached')], []],
])('parts that were counted at exit and then %s count only what their total gains', async (_, final, rest) => {
  const ends = []
  const end = async (parts) =>
    ends.push(parts.map(({ dimensions, amount }) => `${dimensions.kind} ${amount / 10n ** 12n}`))
  const request = { place: { feature: { ...features.tokens, decimals: 0 } } }
  const run = new Run({ request, end, endEarly: end }, 0, () => {})
  run.hold.setTotal([part(60, 'input'), part(5, 'output')])
  run.countSoFar()
  run.countSoFar()
  run.hold.setTotal(final)
  await run.end(true)
  expect(ends).toEqual([['input 60', 'output 5'], rest])
})
