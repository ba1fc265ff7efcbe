import { defineConfig } from 'vitest/config'
import { base } from '../../vitest.config.js'

// Apart from the other tests, because these install from the npm registry.
export default defineConfig({
  ...base,
  test: { ...base.test, include: ['tools/packaging/src/*.check.ts'], testTimeout: 300_000 },
})
