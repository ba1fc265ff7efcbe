import { type DailyUsage, type PeriodUsage, usageQueries } from '@meterstone/postgres/postgres-js'
import type { Command } from 'commander'
import { type CommonOptions, checkRange, eitherWay, parseTime, type Range } from '../arguments.js'
import { withDatabase } from '../connect.js'
import { printListing } from '../output/listing.js'
import { type Column, numericColumns } from '../output/table.js'
import { whileRead } from '../output/terminal.js'
import { time } from '../output/wording.js'
import { dayPages, periodPages } from '../pages.js'

interface Options extends CommonOptions, Range {
  tenant?: string
  feature?: string
  daily?: boolean
}

const WHOSE: Column<DailyUsage | PeriodUsage>[] = [
  { title: 'tenant', cell: (row) => row.tenantKey },
  { title: 'feature', cell: (row) => row.feature },
]
const BY_DAY: Column<DailyUsage>[] = [...WHOSE, { title: 'day', cell: (row) => row.day }, ...numericColumns('used')]
const BY_PERIOD: Column<PeriodUsage>[] = [
  ...WHOSE,
  { title: 'period start', cell: (row) => time(row.periodStart) },
  { title: 'period end', cell: (row) => time(row.periodEnd) },
  ...numericColumns('used'),
]

export function addUsage(program: Command): void {
  const command = program
    .command('usage')
    .description('show stored usage for each period, or for each day')
    .argument('[tenant]', "only this tenant's usage")
    .argument('[feature]', 'only this feature')
    .option('--tenant <key>', 'the same as the first argument')
    .option('--feature <name>', 'the same as the second argument')
    .option('--from <time>', 'only periods or days that end after this: 2026-01-31, an ISO instant, or 90d', parseTime)
    .option('--to <time>', 'only periods or days that start before this', parseTime)
    .option('--daily', 'one row for each UTC day')
  command.action((tenant?: string, feature?: string) => {
    const options = command.optsWithGlobals<Options>()
    checkRange(options)
    const filter = {
      from: options.from,
      to: options.to,
      tenantKey: eitherWay('--tenant', tenant, options.tenant),
      feature: eitherWay('--feature', feature, options.feature),
    }
    return withDatabase(options, (store) => {
      const queries = usageQueries(store)
      const listing = { field: 'usage', whenEmpty: 'No usage found.' }
      return options.daily
        ? printListing(options, { ...listing, columns: BY_DAY, pages: whileRead(dayPages(queries, filter)) })
        : printListing(options, { ...listing, columns: BY_PERIOD, pages: whileRead(periodPages(queries, filter)) })
    })
  })
}
