import { spread } from './statistics.js'

const THREE_DIGITS = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 })

export const figure = (value: number): string => THREE_DIGITS.format(value)
export const spreadOf = (values: readonly number[]): string => `±${Math.round(spread(values) * 100)}%`

/** Prints results as they come, and remembers what went wrong for the summary. */
export class Report {
  readonly #missed: string[] = []
  readonly #wrong: string[] = []
  #section = ''
  #checked = 0

  section(name: string, title: string): void {
    this.#section = name
    console.log(`\n${name}: ${title}\n`)
  }

  line(text: string): void {
    console.log(`  ${text}`)
  }

  /** Columns without a single value are left out. */
  table(head: readonly string[], rows: readonly (readonly string[])[]): void {
    const widths = head.map((title, column) =>
      rows.some((row) => row[column]) ? Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)) : 0,
    )
    for (const row of [head, ...rows]) {
      const cells = widths.map((width, column) => (row[column] ?? '')[column === 0 ? 'padEnd' : 'padStart'](width))
      this.line(
        cells
          .filter((_, column) => widths[column])
          .join('   ')
          .trimEnd(),
      )
    }
    console.log()
  }

  /** The word for whether a target was met. */
  verdict(target: string, met: boolean): string {
    if (!met) this.#missed.push(`${this.#section}: ${target}`)
    return met ? 'met' : 'MISSED'
  }

  /** Prints a figure beside the most that it may be. */
  atMost(what: string, value: number, limit: number, unit: string): void {
    const target = `${what}: ${figure(value)}${unit}, at most ${figure(limit)}${unit}`
    this.line(`${target}: ${this.verdict(target, value <= limit)}`)
  }

  total(what: string, found: number, expected: number): void {
    this.#checked++
    if (found === expected) return
    const complaint = `${what} is ${found}, and should be ${expected}`
    this.#wrong.push(`${this.#section}: ${complaint}`)
    this.line(`WRONG TOTAL: ${complaint}`)
  }

  /** Prints the summary, and says whether all totals were right. */
  finish(): boolean {
    console.log(this.#missed.length > 0 ? '\nMISSED targets:' : '\nEvery target was met.')
    for (const target of this.#missed) this.line(target)
    console.log(this.#wrong.length > 0 ? 'WRONG totals:' : `All ${this.#checked} totals matched.`)
    for (const complaint of this.#wrong) this.line(complaint)
    return this.#wrong.length === 0
  }
}
