import { ConfigError } from '@meterstone/core'
import type { OutboxContext } from '../context.js'
import type { Configured, Registered } from '../destination.js'
import { applyStep } from './apply-step.js'
import { lockRegistry } from './lock.js'
import { changesAnything, planRegistration, type Step } from './plan.js'
import { readStored, type Stored } from './stored.js'

/** Keeps the database's destinations in step with this process's. */
export interface Registry {
  /** Stores the configured destinations, the first time that it succeeds, and resolves to those that are not retired. */
  register(): Promise<Registered[]>
  /**
   * Registers, or else restores feature lists that a process of another release has changed since, as happens during a
   * rolling deploy. A restored feature resumes where it stopped.
   */
  sync(): Promise<Registered[]>
}

export function createRegistry({ database, report }: OutboxContext, configured: readonly Configured[]): Registry {
  const s = database.schema
  let registration: Promise<Registered[]> | undefined

  /** Most starts change nothing, and take no lock. */
  async function carryOut(plan: (stored: Stored[]) => Step[]): Promise<Step[]> {
    const steps = plan(await readStored(database.query, s))
    if (!steps.some(changesAnything)) return steps
    return database.transaction(async (query) => {
      await lockRegistry(query, s)
      for (const step of plan(await readStored(query, s)).filter(changesAnything)) await applyStep(query, s, step)
      return plan(await readStored(query, s))
    })
  }

  function register(): Promise<Registered[]> {
    registration ??= carryOut((stored) => planRegistration(configured, stored)).then(
      (steps) => {
        for (const { configured, stored } of steps) {
          if (stored?.retired)
            report.error(new ConfigError(`destinations.${configured.name}`, 'is retired, and gets nothing'))
        }
        return active(steps)
      },
      (error) => {
        registration = undefined
        throw error
      },
    )
    return registration
  }

  async function sync(): Promise<Registered[]> {
    if (!registration) return register()
    const registered = await registration
    const steps = await carryOut((stored) =>
      registered.flatMap((destination): Step[] => {
        const known = stored.find(({ id }) => id === destination.id)
        // A rename by another process stands.
        return known
          ? [{ configured: { ...destination, name: known.name }, stored: known, startFrom: 'beginning' }]
          : []
      }),
    )
    return active(steps)
  }

  return { register, sync }
}

function active(steps: Step[]): Registered[] {
  return steps.flatMap(({ configured, stored }) =>
    stored && !stored.retired ? [{ ...configured, id: stored.id }] : [],
  )
}
