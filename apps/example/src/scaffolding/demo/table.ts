import type { Totals } from '../totals.js'

const HEADINGS = ['Customer', 'Requests counted', 'billed', 'Tokens counted', 'billed', '']

export function balances({ requests, tokens }: Totals): boolean {
  return requests.counted === requests.billed && tokens.counted === tokens.billed
}

export function formatTable(totals: Totals[]): string {
  const rows = [HEADINGS, ...totals.map(cellsOf)]
  const widths = HEADINGS.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)))
  const align = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0)
  return rows.map((row) => `  ${row.map(align).join('   ')}`.trimEnd()).join('\n')
}

function cellsOf(totals: Totals): string[] {
  const { name, requests, tokens } = totals
  const figures = [requests.counted, requests.billed, tokens.counted, tokens.billed]
  return [name, ...figures.map((figure) => figure.toLocaleString('en-US')), balances(totals) ? 'ok' : 'DIFFERS']
}
