import { defineConfig } from 'vitest/config'
import { base } from './vitest.config.js'

// Apart from the other tests, because each of these takes more than a few seconds.
export default defineConfig({
  ...base,
  test: { ...base.test, include: ['{packages,apps,tools}/*/src/**/*.proof.ts'], testTimeout: 300_000 },
})
