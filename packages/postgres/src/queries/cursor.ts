import { badCursor, isStorableText } from './options.js'

/** The furthest that a `Date` reaches from 1970. */
const MAX_INSTANT_MS = 8.64e15

/** The fields by which a query orders its rows. An instant is in milliseconds. */
export type Ordering<Position> = readonly { field: keyof Position; type: 'text' | 'instant' }[]

/** The `next` of a page whose last row is at `position`. */
export function writeCursor<Position>(ordering: Ordering<Position>, position: Position): string {
  return JSON.stringify(ordering.map(({ field }) => position[field]))
}

/** The position in an `after`, which may have come through a browser. */
export function readCursor<Position>(ordering: Ordering<Position>, after?: string | null): Position | undefined {
  if (after === undefined || after === null) return undefined
  const values = parse(after)
  const fits = ({ type }: Ordering<Position>[number], index: number): boolean => {
    const value = values[index]
    return type === 'text' ? isStorableText(value) : typeof value === 'number' && Math.abs(value) <= MAX_INSTANT_MS
  }
  if (values.length !== ordering.length || !ordering.every(fits)) throw badCursor(after)
  return Object.fromEntries(ordering.map(({ field }, index) => [field, values[index]])) as Position
}

function parse(after: string): unknown[] {
  try {
    const values: unknown = JSON.parse(after)
    return Array.isArray(values) ? values : []
  } catch {
    return []
  }
}
