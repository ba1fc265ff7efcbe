import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Tests import the packages' sources. Only the child processes that they start need a build.
  ssr: { resolve: { conditions: ['@meterstone/source', 'node'] } },
  test: {
    include: ['{packages,apps,tools}/*/src/**/*.test.ts'],
    globalSetup: ['tools/testbed/src/global-setup.ts'],
    setupFiles: ['tools/testbed/src/seed-properties.ts'],
    reporters: ['default', './tools/testbed/src/totals-reporter.ts'],
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
})
