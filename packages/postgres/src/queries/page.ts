/** Splits the `limit + 1` rows that a query asked for into a page, and the `next` that leads past it. */
export function pageOf<Row>(rows: Row[], limit: number, cursorOf: (last: Row) => string): [Row[], string | null] {
  const page = rows.slice(0, limit)
  return [page, rows.length > limit ? cursorOf(page.at(-1) as Row) : null]
}
