import { describe, test } from 'vitest'
import { checkStoreArea, STORE_AREAS, type StoreHarness } from '../store/index.js'
import { conclude, NO_TIMEOUT } from './conclude.js'

/**
 * Declares one test for each area of the store suite. They run one at a time, since some freeze the clock.
 *
 * @example
 * describeStore('the memory store', { setup: () => ({ store: memoryStore() }) })
 */
export function describeStore(name: string, harness: StoreHarness): void {
  describe(name, { concurrent: false }, () => {
    for (const area of STORE_AREAS) test(area, NO_TIMEOUT, async () => conclude(await checkStoreArea(harness, area)))
  })
}
