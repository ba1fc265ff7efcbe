import { calm } from './calm.js'
import { createCast } from './cast.js'
import { Scene } from './scene.js'
import { storm } from './storm.js'
import { Disk } from './world/disk.js'
import { withSimulatedGlobals } from './world/globals.js'
import { Random } from './world/random.js'
import type { Server } from './world/server.js'
import { World } from './world/world.js'

/** What happened in a run. It is clean if there are no findings. */
export type Run = Pick<World, 'findings' | 'trace' | 'tally'>

/** Runs real meters and outboxes through the faults that `seed` chooses. A server takes one run at a time. */
export async function simulate(server: Server, seed: number): Promise<Run> {
  const session = await server.open()
  const world = new World(new Random(seed))
  const disk = new Disk()
  try {
    await withSimulatedGlobals(disk, async () => {
      const scene = new Scene(world, session, disk)
      const cast = createCast(scene)
      await storm(scene, cast)
      await calm(scene, cast)
    })
  } finally {
    disk.remove()
    await session.close()
  }
  return world
}

/** The findings of a run, and how to see it again. */
export function describeFailure(seed: number, { findings }: Run): string {
  return [`Seed ${seed} failed. Replay it with: pnpm simulate --from ${seed} --seeds 1 --trace`, ...findings].join(
    '\n  ',
  )
}
