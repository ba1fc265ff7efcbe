export { checkStore, checkStoreArea, STORE_AREAS, type StoreArea } from './check-store.js'
export type { StoreHarness, StoreSetup } from './harness.js'
