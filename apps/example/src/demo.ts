import { messageOf, printable } from '@meterstone/core'
import { runDemo } from './scaffolding/demo/run.js'
import { interruption } from './scaffolding/interruption.js'
import { withWorld } from './scaffolding/world.js'

const signal = interruption()
try {
  const balanced = await withWorld({ databaseUrl: process.env.DATABASE_URL, msPerToken: 5 }, (world) => {
    console.log(`Meterstone demo, on ${world.databaseLabel}`)
    return runDemo(world, signal)
  })
  process.exitCode = balanced ? 0 : 1
} catch (error) {
  console.error(signal.aborted ? 'Interrupted.' : printable(messageOf(error)))
  process.exitCode = signal.aborted ? 130 : 1
}
