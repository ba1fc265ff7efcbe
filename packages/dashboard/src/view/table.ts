import { html } from 'hono/html'
import type { Content, Html } from './text.js'

export interface Column<Row> {
  name: string
  /** Shown instead of the name. */
  head?: Content
  /** `prose` takes a whole line on a phone. */
  kind?: 'number' | 'prose' | 'pick'
  cell(row: Row): Content
}

/** On a phone each row becomes a block, whose cells are labelled from `data-name`. */
export function table<Row>(name: string, rows: readonly Row[], columns: Column<Row>[]): Html {
  const head = ({ name, head, kind }: Column<Row>): Html => html`<th scope="col" class="${kind}">${head ?? name}</th>`
  const cells = (row: Row): Html[] =>
    columns.map(({ name, kind, cell }) => html`<td class="${kind}" data-name="${name}">${cell(row)}</td>`)
  return html`<div class="card rows"><table aria-label="${name}">
    <thead><tr>${columns.map(head)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${cells(row)}</tr>`)}</tbody>
  </table></div>`
}
