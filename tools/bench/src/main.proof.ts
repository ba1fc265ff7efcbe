import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { findPostgres } from '@meterstone/testbed'
import { expect, test } from 'vitest'

const main = fileURLToPath(new URL('../dist/main.js', import.meta.url))

test.skipIf(!findPostgres())(
  "every benchmark runs and its totals match (needs Postgres's binaries)",
  { timeout: 240_000 },
  async ({ signal }) => {
    const { stdout } = await promisify(execFile)(process.execPath, [main, '--smoke'], { signal })
    expect(stdout).toMatch(/^Hardware:/)
    expect(stdout).toMatch(/^All [1-9]\d* totals matched\.$/m)
  },
)
