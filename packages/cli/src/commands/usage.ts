import { ConfigError, type Dimensions } from '@meterstone/core'
import {
  type DailyUsage,
  type LimitCounter,
  type PeriodGroup,
  type PeriodUsage,
  type UsageFilter,
  type UsageQueries,
  usageQueries,
} from '@meterstone/postgres/postgres-js'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { type CommonOptions, checkRange, eitherWay, parseTime, type Range } from '../arguments.js'
import { withDatabase } from '../connect.js'
import { printListing } from '../output/listing.js'
import { type Column, numericColumns } from '../output/table.js'
import { whileRead } from '../output/terminal.js'
import { dimensionsText, time } from '../output/wording.js'
import { dayPages, groupPages, limitPages, periodPages } from '../pages.js'

interface Options extends CommonOptions, Range {
  tenant?: string
  feature?: string
  daily?: boolean
  groupBy?: string[]
  where?: Dimensions
  limits?: boolean
}

interface Whose {
  tenantKey: string
  feature: string
  /** Of a feature that is not a sum. */
  aggregation?: string
}

const USED = numericColumns('used')
const WHOSE: Column<Whose>[] = [
  { title: 'tenant', cell: (row) => row.tenantKey },
  { title: 'feature', cell: ({ feature, aggregation }) => (aggregation ? `${feature} (${aggregation})` : feature) },
]
const PERIOD: Column<PeriodUsage>[] = [
  ...WHOSE,
  { title: 'period start', cell: (row) => time(row.periodStart) },
  { title: 'period end', cell: (row) => time(row.periodEnd) },
]
const DIMENSIONS: Column<PeriodGroup> = { title: 'dimensions', cell: (row) => dimensionsText(row.dimensions) }
const BY_DAY: Column<DailyUsage>[] = [...WHOSE, { title: 'day', cell: (row) => row.day }, ...USED]
const BY_LIMIT: Column<LimitCounter>[] = [...PERIOD, { title: 'limit', cell: (row) => row.limit }, DIMENSIONS, ...USED]

export function addUsage(program: Command): void {
  const command = program
    .command('usage')
    .description('show stored usage for each period, day, group or limit')
    .argument('[tenant]', "only this tenant's usage")
    .argument('[feature]', 'only this feature')
    .option('--tenant <key>', 'the same as the first argument')
    .option('--feature <name>', 'the same as the second argument')
    .option('--from <time>', 'only periods or days that end after this: 2026-01-31, an ISO instant, or 90d', parseTime)
    .option('--to <time>', 'only periods or days that start before this', parseTime)
    .option('--group-by <names>', "one row for each combination of these dimensions' values: model,kind", addNames)
    .option(
      '--where <name=value>',
      'only usage with this value, or with none if it is empty; may be repeated',
      addValue,
    )
    .addOption(new Option('--daily', 'one row for each UTC day').conflicts(['groupBy', 'where', 'limits']))
    .addOption(
      new Option('--limits', 'what each limit with a periodSource or per has counted').conflicts(['groupBy', 'where']),
    )
  command.action((tenant?: string, feature?: string) => {
    const options = command.optsWithGlobals<Options>()
    checkRange(options)
    const filter = {
      from: options.from,
      to: options.to,
      tenantKey: eitherWay('--tenant', tenant, options.tenant),
      feature: eitherWay('--feature', feature, options.feature),
    }
    return withDatabase(options, (store) => printUsage(usageQueries(store), filter, options))
  })
}

async function printUsage(queries: UsageQueries, filter: UsageFilter, options: Options): Promise<void> {
  const { groupBy, where } = options
  const aggregations = new Map((await queries.features()).map(({ feature, aggregation }) => [feature, aggregation]))

  function withAggregation<Row extends Whose>(row: Row): Row {
    const aggregation = aggregations.get(row.feature) ?? 'sum'
    return aggregation === 'sum' ? row : { ...row, aggregation }
  }

  function list<Row extends Whose>(source: AsyncIterable<Row[]>, columns: Column<Row>[]): Promise<void> {
    async function* pages(): AsyncGenerator<Row[]> {
      for await (const rows of whileRead(source)) yield rows.map(withAggregation)
    }
    return printListing(options, { field: 'usage', whenEmpty: 'No usage found.', columns, pages: pages() })
  }

  if (options.daily) return list(dayPages(queries, filter), BY_DAY)
  if (options.limits) return list(limitPages(queries, filter), BY_LIMIT)
  if (!groupBy && !where) return list(periodPages(queries, filter), [...PERIOD, ...USED])
  const { feature } = filter
  if (feature === undefined)
    throw new ConfigError(groupBy ? '--group-by' : '--where', 'needs a feature. Give --feature')
  const groups = groupPages(queries, { ...filter, feature, groupBy, where })
  return list(groups, [...PERIOD, ...(groupBy ? [DIMENSIONS] : []), ...USED])
}

function addNames(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((name) => name.trim())]
}

function addValue(text: string, earlier: Dimensions = {}): Dimensions {
  const at = text.indexOf('=')
  if (at < 1) throw new InvalidArgumentError('Give a dimension and its value, such as model=large.')
  const name = text.slice(0, at)
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError('Give one value for each dimension.')
  return { ...earlier, [name]: text.slice(at + 1) || null }
}
