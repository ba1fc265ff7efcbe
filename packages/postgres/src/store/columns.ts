import type { CounterKey, Increment } from '@meterstone/core'
import type { Columns } from '../sql/arrays.js'
import { instantOf, storableStart } from '../sql/time.js'

/** A counter's key, for `table` or a routine's arguments. */
export const COUNTER_COLUMNS: Columns<CounterKey> = {
  tenant_key: ['text', (row) => row.tenantKey],
  feature: ['text', (row) => row.feature],
  period_start: ['bigint', storableStart],
}

export const INCREMENT_COLUMNS: Columns<Increment> = {
  ...COUNTER_COLUMNS,
  period_end: ['bigint', (row) => row.periodEnd],
  at: ['bigint', (row) => row.at],
  quantity: ['numeric', (row) => row.quantity],
}

/** A routine's parameters for these columns: an array for each, named with `prefix`. */
export function parameters(prefix: string, columns: Columns<never>): string {
  return Object.entries(columns)
    .map(([name, [type]]) => `${prefix}_${name} ${type}[]`)
    .join(', ')
}

/** Those parameters as arguments, each followed by `subscript`. */
export function argumentsOf(prefix: string, columns: Columns<never>, subscript = ''): string {
  return Object.keys(columns)
    .map((name) => `${prefix}_${name}${subscript}`)
    .join(', ')
}

/** Those parameters as a table named `prefix`, with its instants as `timestamptz` and its rows numbered as `n`. */
export function rowsOf(prefix: string, columns: Columns<never>): string {
  const names = Object.keys(columns)
  const typed = names.map((name) => {
    const type = columns[name]?.[0]
    if (type === 'bigint') return `${instantOf(name)} as ${name}`
    return type === 'text' ? `${name} collate "C" as ${name}` : name
  })
  const source = `unnest(${argumentsOf(prefix, columns)}) with ordinality as given (${names.join(', ')}, n)`
  return `(select ${typed.join(', ')}, n from ${source}) as ${prefix}`
}
