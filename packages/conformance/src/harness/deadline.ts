export const LATE = Symbol('late')

/** Waits for `work`, or resolves to `LATE` once `ms` have passed. A later rejection is not left unhandled. */
export async function within<T>(ms: number, work: () => T): Promise<Awaited<T> | typeof LATE> {
  let timer: ReturnType<typeof setTimeout> | undefined
  const late = new Promise<typeof LATE>((resolve) => {
    timer = setTimeout(() => resolve(LATE), ms)
  })
  try {
    return await Promise.race([work(), late])
  } finally {
    clearTimeout(timer)
  }
}
