/** Calls that have yet to be answered. */
export class InFlight {
  readonly #calls = new Set<Promise<unknown>>()

  add<Answer>(call: Promise<Answer>): Promise<Answer> {
    this.#calls.add(call)
    return call.finally(() => this.#calls.delete(call))
  }

  /** Resolves when the calls that are in flight now have been answered, or have failed. */
  idle(): Promise<unknown> {
    return Promise.allSettled(this.#calls)
  }
}
