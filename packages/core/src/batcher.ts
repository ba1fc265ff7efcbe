/** Callers that were woken together, by the last batch too, call again within a few microtasks. Those cost no time. */
const GATHER_TICKS = 8

/** Gathers calls into batches. One batch runs at a time, and a call that finds none running does not wait. */
export interface Batcher<Input, Output> {
  add(input: Input): Promise<Output>
  /** Resolves when nothing is waiting or running. */
  idle(): Promise<void>
}

interface Call<Input, Output> {
  input: Input
  resolve(output: Output): void
  reject(error: unknown): void
}

/**
 * Shares round trips among concurrent callers. `run` answers each input in order; if it throws, its batch rejects.
 *
 * @example
 * const doubler = createBatcher(500, async (numbers: number[]) => numbers.map((n) => n * 2))
 * await Promise.all([doubler.add(1), doubler.add(2)]) // one call to run
 */
export function createBatcher<Input, Output>(
  maxSize: number,
  run: (inputs: Input[]) => Promise<Output[]>,
): Batcher<Input, Output> {
  const batches: Call<Input, Output>[][] = []
  let running: Promise<void> | undefined

  async function work(): Promise<void> {
    while (batches.length > 0) {
      for (let tick = 0; tick < GATHER_TICKS; tick++) await undefined
      const calls = batches.shift() as Call<Input, Output>[]
      try {
        const outputs = await run(calls.map((call) => call.input))
        for (const [index, call] of calls.entries()) call.resolve(outputs[index] as Output)
      } catch (error) {
        for (const call of calls) call.reject(error)
      }
    }
    running = undefined
  }

  return {
    add: (input) =>
      new Promise((resolve, reject) => {
        const last = batches.at(-1)
        if (last && last.length < maxSize) last.push({ input, resolve, reject })
        else batches.push([{ input, resolve, reject }])
        running ??= work()
      }),
    idle: async () => running,
  }
}
