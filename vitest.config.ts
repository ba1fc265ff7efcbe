import { defaultExclude, defineConfig, type ViteUserConfig } from 'vitest/config'

// Tests import the packages' sources. Only the child processes that they start need a build.
const ssr = { resolve: { conditions: ['@meterstone/source', 'node'] } }

const inEachWorker = {
  setupFiles: ['tools/testbed/src/seed-properties.ts', 'tools/testbed/src/own-spool.ts'],
  // PGlite's work in a test is too short to repay V8's optimising compiler for WebAssembly.
  execArgv: ['--liftoff-only'],
  // Tests are marked concurrent because they mostly wait.
  maxConcurrency: 16,
  testTimeout: 60_000,
  hookTimeout: 60_000,
}

/** What the tests, the long proofs and the checks of the tarballs have in common. */
export const base = {
  ssr,
  test: {
    ...inEachWorker,
    globalSetup: ['tools/testbed/src/global-setup.ts', 'tools/testbed/src/spool-root.ts'],
    reporters: ['default', './tools/testbed/src/totals-reporter.ts'],
    maxWorkers: 2,
  },
} satisfies ViteUserConfig

// Core's tests watch what belongs to the whole process, such as its exit hooks and its console.
const IN_OWN_PROCESS = 'packages/core/src/**/*.test.ts'

export default defineConfig({
  test: {
    ...base.test,
    // More than CI has cores, since many tests wait on a timer or a socket.
    maxWorkers: 3,
    projects: [
      {
        ssr,
        test: {
          ...inEachWorker,
          name: 'shared',
          // A worker loads each module once for all its files. Loading them anew takes longer than most files run.
          isolate: false,
          include: ['{packages,apps,tools}/*/src/**/*.test.ts'],
          exclude: [...defaultExclude, IN_OWN_PROCESS],
        },
      },
      { ssr, test: { ...inEachWorker, name: 'solo', include: [IN_OWN_PROCESS] } },
    ],
  },
})
