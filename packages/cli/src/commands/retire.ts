import { type Amount, MeterstoneError, toAmount, toDecimal } from '@meterstone/core'
import { show } from '@meterstone/core/internal'
import type { Outbox, Retirement } from '@meterstone/outbox'
import type { Command } from 'commander'
import { type CommonOptions, parseNote } from '../arguments.js'
import { withOutbox } from '../connect.js'
import { withProgress } from '../output/progress.js'
import { type Column, createTable } from '../output/table.js'
import { answer } from '../output/terminal.js'
import { count, NOT_APPLIED } from '../output/wording.js'
import { counterPages } from '../pages.js'

interface Options extends CommonOptions {
  note: string
  yes?: boolean
}

const OPEN_STATES = ['pending', 'sending', 'unconfirmed', 'rejected'] as const

const COLUMNS: Column<Retirement['owed'][number]>[] = [
  { title: 'feature', cell: (owed) => owed.feature },
  { title: 'in open items', cell: (owed) => owed.inItems, numeric: true },
  { title: 'never staged', cell: (owed) => owed.unstaged, numeric: true },
]

export function addRetire(program: Command): void {
  const command = program
    .command('retire')
    .description('end a destination for good, and say what it is still owed')
    .argument('<destination>', 'its name, as status shows it')
    .requiredOption('--note <text>', 'why; it is kept with each discarded item', parseNote)
    .option('-y, --yes', 'go ahead, rather than say what would happen')
  command.action((name: string) => {
    const options = command.optsWithGlobals<Options>()
    const { note, yes: applied = false } = options
    return withOutbox(options, async (outbox) => {
      const { items, owed } = await withProgress(applied ? 'Retiring' : 'Counting', (report) =>
        applied ? outbox.retire(name, { note }) : foresee(outbox, name, report),
      )
      await answer(options, { applied, destination: name, items, owed }, [
        `${applied ? 'Retired' : 'Would retire'} ${show(name)} for good, discarding ${count(items, 'open item')}.`,
        ...(owed.length > 0 ? ['It will never receive:', '', ...createTable(COLUMNS)(owed)] : ['It is owed nothing.']),
        ...(applied ? [] : ['', NOT_APPLIED]),
      ])
    })
  })
}

/** What `retire` would answer, from the destination's books. */
async function foresee(outbox: Outbox, destination: string, report: (soFar: string) => void): Promise<Retirement> {
  const info = (await outbox.destinations()).find(({ name }) => name === destination)
  if (info?.retired)
    throw new MeterstoneError('destination_retired', `Destination ${show(destination)} is already retired`)

  const sums = new Map<string, { inItems: Amount; unstaged: Amount }>()
  let read = 0
  for await (const counters of counterPages(outbox, { destination })) {
    read += counters.length
    report(count(read, 'counter'))
    for (const counter of counters) {
      const sum = sums.get(counter.feature) ?? { inItems: 0n, unstaged: 0n }
      for (const state of OPEN_STATES) sum.inItems += toAmount(counter[state])
      if (info?.features?.includes(counter.feature) ?? true) sum.unstaged += toAmount(counter.unstaged)
      sums.set(counter.feature, sum)
    }
  }
  const owed = [...sums]
    .filter(([, { inItems, unstaged }]) => inItems !== 0n || unstaged !== 0n)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([feature, sum]) => ({ feature, inItems: toDecimal(sum.inItems), unstaged: toDecimal(sum.unstaged) }))
  const counts = (await outbox.status()).destinations[destination]
  return { items: OPEN_STATES.reduce((items, state) => items + (counts?.[state] ?? 0), 0), owed }
}
