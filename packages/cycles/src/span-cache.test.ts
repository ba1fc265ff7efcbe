import { expect, test } from 'vitest'
import { SpanCache } from './span-cache.js'
import { zoneNamed } from './zone.js'

const zone = zoneNamed('UTC')
const anchorsEvery = (ms, count) => Array.from({ length: count }, (_, index) => Date.UTC(2020, 0, 1) + index * ms)

function hitsAfterWarming(anchors) {
  const cache = new SpanCache()
  for (const anchor of [...anchors, ...anchors, ...anchors]) {
    if (!cache.get(anchor, zone, 0)) cache.add({ start: 0, end: 1, source: 'anchored', anchor, zone })
  }
  return anchors.filter((anchor) => cache.get(anchor, zone, 0)).length
}

test.each([1, 1000, 3_600_000, 86_400_000])('it holds nearly all of 1,000 anchors that are %d ms apart', (ms) => {
  expect(hitsAfterWarming(anchorsEvery(ms, 1000))).toBeGreaterThan(950)
})

test('with more anchors than room, it stays within its bound and goes on serving some', () => {
  const hits = hitsAfterWarming(anchorsEvery(1000, 200_000))
  expect(hits).toBeLessThanOrEqual(2 ** 16)
  expect(hits).toBeGreaterThan(2 ** 15)
})
