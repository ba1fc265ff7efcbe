import { randomUUID } from 'node:crypto'
import { join } from 'node:path'

// A spool folder for each test file and the processes that it starts, so that none recovers another's usage.
process.env.METERSTONE_SPOOL_DIR = join(process.env.TEST_SPOOL_ROOT as string, randomUUID())
