import { show } from '@meterstone/core/internal'
import { type DestinationInfo, type DestinationStatus, ITEM_STATES, type Outbox } from '@meterstone/outbox'
import { type Column, createTable, numericColumns } from '../output/table.js'
import { answer } from '../output/terminal.js'
import { count, duration, time } from '../output/wording.js'

type Row = DestinationStatus & { info: DestinationInfo }

const COLUMNS: Column<Row>[] = [
  { title: 'destination', cell: ({ info }) => (info.retired ? `${info.name} (retired)` : info.name) },
  ...numericColumns(...ITEM_STATES, 'blocked', 'late'),
  { title: 'oldest pending', cell: (row) => (row.pending ? duration(row.oldestPendingSeconds) : null), numeric: true },
]

const STUCK = [
  ['unconfirmed', 'which the provider may or may not have'],
  ['rejected', 'which will not be billed as things stand'],
  ['late', 'accepted after the invoice had closed'],
] as const

/** `maxWait` is how many seconds an item may be pending before that, too, needs a person. */
export async function printStatus(
  outbox: Outbox,
  options: { json?: boolean; maxWait?: number },
): Promise<{ needsPerson: boolean }> {
  const { destinations } = await outbox.status()
  const infos = await outbox.destinations()
  const rows = infos.flatMap((info) => {
    const counts = destinations[info.name]
    return counts ? [{ ...counts, info }] : []
  })
  const tasks = rows.flatMap((row) => tasksOf(row, options.maxWait))
  const needsPerson = tasks.length > 0
  const details = infos.map(({ configured: _, hasProviderTotal: __, ...stored }) => stored)

  const lines = [
    ...createTable(COLUMNS)(rows),
    '',
    ...infos.flatMap(describeFailing),
    ...(needsPerson ? ['A person is needed:', ...tasks.map((task) => `  ${task}`)] : ['Nothing needs a person.']),
  ]
  const none = ['There are no destinations yet. An outbox stores its own when it first runs.']
  await answer(options, { destinations, details, needsPerson }, rows.length > 0 ? lines : none)
  return { needsPerson }
}

function tasksOf(row: Row, maxWait = Number.POSITIVE_INFINITY): string[] {
  const { name, blocked } = row.info
  const tasks = STUCK.filter(([state]) => row[state] > 0).map(
    ([state, meaning]) =>
      `${name}: ${count(row[state], `${state} item`)}, ${meaning}. See: meterstone items --state ${state}`,
  )
  if (row.oldestPendingSeconds > maxWait) {
    tasks.push(`${name}: an item has been pending for ${duration(row.oldestPendingSeconds)}. Is a worker running?`)
  }
  if (row.blocked > 0) {
    tasks.push(
      `${name}: the payload hook fails for ${count(row.blocked, 'tenant')}, whose usage waits:`,
      ...blocked.map(({ tenantKey, reason }) => `  ${show(tenantKey)}: ${reason}`),
    )
  }
  return tasks
}

function describeFailing({ name, failing }: DestinationInfo): string[] {
  if (!failing) return []
  const pause = failing.pausedUntil ? ` and is paused until ${time(failing.pausedUntil)}` : ''
  return [`${name} has failed ${count(failing.calls, 'call')} in a row${pause}: ${failing.reason}`]
}
