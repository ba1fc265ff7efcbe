/**
 * Each contender's results, after a warm-up round that is thrown away. Contenders take turns, and a different one starts
 * each round, so that drift and whatever one leaves Postgres doing fall on all alike.
 */
export async function alternate<Contender, Result>(
  contenders: readonly Contender[],
  rounds: number,
  play: (contender: Contender) => Promise<Result>,
): Promise<Result[][]> {
  const results = contenders.map((): Result[] => [])
  for (let round = 0; round <= rounds; round++) {
    for (let turn = 0; turn < contenders.length; turn++) {
      const index = (round + turn) % contenders.length
      const result = await play(contenders[index] as Contender)
      if (round > 0) results[index]?.push(result)
    }
  }
  return results
}

/** How many milliseconds `work` takes. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now()
  await work()
  return performance.now() - started
}

/** Runs `count` copies of `work` at once. */
export async function together(count: number, work: () => Promise<void>): Promise<void> {
  await Promise.all(Array.from({ length: count }, work))
}
