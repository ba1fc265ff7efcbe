const MEMORY_SAMPLE_MS = 10

/** Resident memory in MB, sampled while `work` runs. The kernel's own peak would include the parent's at the fork. */
export async function residentDuring(work: () => Promise<unknown>): Promise<number[]> {
  const samples: number[] = []
  const sample = (): void => void samples.push(process.memoryUsage.rss() / 1e6)
  const timer = setInterval(sample, MEMORY_SAMPLE_MS)
  sample()
  await work().finally(() => clearInterval(timer))
  sample()
  return samples
}

/** The longest that a timer of one millisecond is kept waiting while `work` runs. */
export async function longestBlockDuring(work: () => Promise<unknown>): Promise<number> {
  let longest = 0
  let last = performance.now()
  const tick = (): void => {
    const now = performance.now()
    longest = Math.max(longest, now - last)
    last = now
  }
  const timer = setInterval(tick, 1)
  await work().finally(() => clearInterval(timer))
  tick()
  return longest
}

/** The bytes in use after a full collection, in the heap and in array buffers. */
export function liveBytes(): number {
  ;(globalThis.gc as () => void)()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}
