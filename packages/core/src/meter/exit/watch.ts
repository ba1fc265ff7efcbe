import { insist } from '../../insist.js'
import type { MeterContext } from '../context.js'
import { hasProcess } from '../platform.js'
import type { Unflushed } from '../unflushed.js'
import { type ExitTask, exitHooks } from './hooks.js'

/** A host goes on tracking while its last flush is at the store, and a busy one would never be done. */
const MAX_LAST_FLUSHES = 10

/** Keeps a meter in view of the exit hooks, but only while it has unflushed usage, so idle meters can be freed. */
export interface ExitWatch {
  begin(): void
  end(): void
  /** Whether the host has been told to end, and is finishing its requests. */
  isStopping(): boolean
  /** For a meter that is closed. It also takes the hooks off the process, if no other meter needs them. */
  release(): void
}

/** Undefined where there is no process to watch. */
export function watchExit(unflushed: Unflushed, context: MeterContext, onStopping: () => void): ExitWatch | undefined {
  if (!hasProcess()) return undefined
  const hooks = exitHooks()
  const task: ExitTask = {
    flushOnExit: context.flushOnExit,
    deadlineMs: context.exitDeadlineMs,
    isDone: unflushed.isEmpty,
    onStopping,
    giveUpWork: unflushed.countRunningWork,
    flush: () => drain(unflushed).catch(context.report.error),
    leaveBehind: unflushed.leaveBehind,
  }
  let close = context.flushOnExit ? hooks.open() : undefined
  return {
    begin: () => hooks.add(task),
    end: () => hooks.remove(task),
    isStopping: () => context.flushOnExit && hooks.isStopping(),
    release() {
      close?.()
      close = undefined
      hooks.remove(task)
      hooks.uninstallIfIdle()
    },
  }
}

async function drain(unflushed: Unflushed): Promise<void> {
  for (let flushes = 0; flushes < MAX_LAST_FLUSHES && !unflushed.isEmpty(); flushes++) await insist(unflushed.flush)
}
