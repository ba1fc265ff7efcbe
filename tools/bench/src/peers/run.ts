import { createDatabase } from '@meterstone/testbed'
import { storedBytes } from '../database.js'
import { type Child, inChild } from '../process/in-child.js'
import type { Report } from '../report.js'
import { alternate } from '../rounds.js'
import type { Settings } from '../settings.js'
import { CONTESTS, type Contest, type Entrant } from './contests.js'
import { printResults, type Result } from './print.js'
import type { Side } from './side.js'

interface Player {
  entrant: Entrant
  child: Child<Side>
  database: { url: string; drop(): Promise<void> }
  /** With those of the warm-up. */
  operations: number
}

export async function runContests(names: readonly string[], settings: Settings, report: Report): Promise<void> {
  for (const name of names) {
    const { title, comparisons } = CONTESTS[name] as Contest
    report.section(name, title)
    const entrants = new Set(comparisons.flatMap(({ ours, theirs }) => [ours, theirs]))
    printResults(report, comparisons, await play([...entrants], settings, report))
  }
}

async function play(entrants: Entrant[], settings: Settings, report: Report): Promise<Map<Entrant, Result>> {
  const players = await Promise.all(entrants.map((entrant) => enter(entrant, settings)))
  const rounds = await alternate(players, settings.rounds, async (player) => {
    const round = await player.child.call('round')
    player.operations += round.operations
    return round
  })

  const results = new Map<Entrant, Result>()
  for (const [index, { entrant, child, database, operations }] of players.entries()) {
    for (const [what, total] of Object.entries(await child.call('totals'))) {
      report.total(`${entrant.label}: ${what}`, total, operations)
    }
    const bytesEach = entrant.weighed ? (await storedBytes(database.url)) / operations : undefined
    results.set(entrant, { rounds: rounds[index] ?? [], bytesEach })
    await child.end()
    await database.drop()
  }
  return results
}

async function enter(entrant: Entrant, settings: Settings): Promise<Player> {
  const database = await createDatabase(settings.url)
  const module = new URL(`./sides/${entrant.module}.js`, import.meta.url)
  const child = await inChild<Side>(module, entrant.name, { ...settings, url: database.url })
  return { entrant, child, database, operations: 0 }
}
