/** Room for a turn that touches a few thousand counters, in one write. */
const BUFFER_BYTES = 64 * 1024
/** Four safe integers, with their punctuation. */
const MAX_NUMBERS_BYTES = 4 * 17 + 2
const [NEWLINE, COMMA, ZERO, OPEN, CLOSE] = [10, 44, 48, 91, 93]

/** Gathers lines, and hands them to `write` in few pieces. */
export class LineWriter {
  readonly #buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES)
  readonly #write: (buffer: Buffer, length: number) => void
  #length = 0

  constructor(write: (buffer: Buffer, length: number) => void) {
    this.#write = write
  }

  line(text: string): void {
    if (this.#length + 3 * text.length + 1 > BUFFER_BYTES) this.flush()
    if (3 * text.length + 1 > BUFFER_BYTES) {
      const long = Buffer.from(`${text}\n`)
      return void this.#write(long, long.length)
    }
    this.#length += this.#buffer.write(text, this.#length)
    this.#buffer[this.#length++] = NEWLINE
  }

  /** A JSON array of whole numbers. Making a string of it would cost more than the `track` that it records. */
  numbers(first: number, second: number, third: number, fourth: number): void {
    if (this.#length + MAX_NUMBERS_BYTES > BUFFER_BYTES) this.flush()
    const buffer = this.#buffer
    buffer[this.#length] = OPEN
    let end = putNumber(buffer, this.#length + 1, first, COMMA)
    end = putNumber(buffer, end, second, COMMA)
    end = putNumber(buffer, end, third, COMMA)
    end = putNumber(buffer, end, fourth, CLOSE)
    buffer[end] = NEWLINE
    this.#length = end + 1
  }

  flush(): void {
    const length = this.#length
    this.#length = 0
    if (length > 0) this.#write(this.#buffer, length)
  }
}

/** Returns where the next thing goes. */
function putNumber(buffer: Buffer, start: number, value: number, separator: number): number {
  let end = start + 1
  if (value >= 1e9) end = start + buffer.write(String(value), start)
  else {
    let rest = value | 0
    for (let bound = 10; bound <= rest; bound = (bound * 10) | 0) end++
    for (let index = end - 1; index >= start; index--) {
      const higher = (rest / 10) | 0
      buffer[index] = ZERO + rest - higher * 10
      rest = higher
    }
  }
  buffer[end] = separator
  return end + 1
}
