import { ConfigError, MeterstoneError } from '@meterstone/core'
import { messageOf } from '@meterstone/core/internal'
import { type DrizzleDb, type PostgresStore, postgresStore } from '@meterstone/postgres'
import { Provider } from './actors/provider.js'
import { HoldAuditor } from './auditor/holds.js'
import { ItemAuditor } from './auditor/items.js'
import { UsageAuditor } from './auditor/usage.js'
import { type Destinations, FIRST, pickDestination } from './destinations.js'
import { type Feature, GAUGES, type Gauge } from './features.js'
import type { Disk } from './world/disk.js'
import { linkTo } from './world/link.js'
import { SimulatedProcess } from './world/process.js'
import type { Session } from './world/server.js'
import type { World } from './world/world.js'

/** What a library in these conditions may throw or report. Anything else is a finding. */
const EXPECTED_CODES = new Set([
  'ECONNRESET',
  '40P01',
  'store_failed',
  'flush_failed',
  'hold_lapsed',
  'items_parked',
  'destination_paused',
  'tenant_failing',
  'staging_blocked',
])

/** A process with its way to the database. */
export interface Host {
  process: SimulatedProcess
  db: DrizzleDb
  store: PostgresStore
}

/** What the actors of a run share. */
export class Scene {
  readonly world: World
  readonly disk: Disk
  readonly provider: Provider
  readonly usage: UsageAuditor
  readonly holds: HoldAuditor
  readonly items: ItemAuditor
  /** What a worker that starts now is configured with. */
  destinations: Destinations
  /** Whether an operator has tried to retire the first destination. */
  mayBeRetired = false
  /** What the operator says of the items in doubt when retiring it. Without that, they stand in the way. */
  readonly inDoubt: 'not_received' | undefined
  readonly gauge: Gauge
  readonly features: readonly Feature[]
  firstPruneAtMs = Number.POSITIVE_INFINITY
  readonly #session: Session

  constructor(world: World, session: Session, disk: Disk) {
    this.disk = disk
    this.world = world
    this.provider = new Provider(world)
    this.usage = new UsageAuditor(world)
    this.holds = new HoldAuditor(world)
    this.items = new ItemAuditor(world, this.provider)
    this.destinations = { [FIRST]: pickDestination(world.random) }
    this.inDoubt = world.random.pick(['not_received', undefined])
    this.gauge = world.random.pick(GAUGES)
    this.features = ['tokens', 'credits', this.gauge]
    this.#session = session
  }

  boot(role: 'app' | 'worker' | 'operator' | 'recoverer'): Host {
    const process = new SimulatedProcess(this.world, role)
    const db = linkTo(this.#session, process, (changes) => {
      for (const change of changes) this.items.changed(change, process.name, role === 'operator')
    })
    const store = postgresStore(db)
    // A link has no address, and a process that dies before its first reply needs one.
    return { process, db, store: { ...store, recovery: { ...store.recovery, address: 'simulation' } } }
  }

  readonly onError = (error: unknown): void => {
    const { code = '' } = error as { code?: string }
    // A worker that starts before the successor is deployed says so.
    if (this.mayBeRetired && error instanceof ConfigError && error.option === `destinations.${FIRST}`) return
    const detail = error instanceof MeterstoneError ? messageOf(error) : String((error as Error).stack)
    this.world.expect(EXPECTED_CODES.has(code), 'errors', `unexpected ${code} ${detail}`)
  }
}
