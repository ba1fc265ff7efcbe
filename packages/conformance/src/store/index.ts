export { checkStore, checkStoreArea, STORE_AREAS, type StoreArea, type StoreHarness } from './check-store.js'
