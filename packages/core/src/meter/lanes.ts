/** With two, one lane's batch is prepared while the other's commits. More would only make batches smaller. */
const LANES = 2

/** Parallel streams of writes. A tenant always takes the same one, so they never wait for each other's rows. */
export interface Lanes<Lane> {
  all: readonly Lane[]
  of(tenantKey: string): Lane
}

export function createLanes<Lane>(createLane: () => Lane): Lanes<Lane> {
  const all = Array.from({ length: LANES }, createLane)
  return {
    all,
    of(tenantKey) {
      let hash = 0
      for (let index = 0; index < tenantKey.length; index++) hash += tenantKey.charCodeAt(index)
      return all[hash % LANES] as Lane
    },
  }
}
