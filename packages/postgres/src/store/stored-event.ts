import { millisecondsOf } from '../sql/time.js'

/** The event aliased `alias`, as the JSON of a `StoredEvent`. */
export function storedEventJson(alias: string): string {
  const ms = (column: string): string => `${millisecondsOf(`${alias}.${column}`)}::bigint`
  return `json_build_object(
      'quantity', trim_scale(${alias}.quantity)::text, 'at', ${ms('at')}, 'corrects', ${alias}.corrects,
      'period', json_build_object('start', ${ms('period_start')}, 'end', ${ms('period_end')}, 'source', ${alias}.period_source)
    )`
}
