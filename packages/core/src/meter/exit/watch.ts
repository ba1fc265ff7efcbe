import { insist } from '../../insist.js'
import type { MeterContext } from '../context.js'
import type { Unflushed } from '../unflushed.js'
import { type ExitTask, exitHooks } from './hooks.js'
import { printUnflushed } from './print.js'

/** A host goes on tracking while its last flush is at the store, and a busy one would never be done. */
const MAX_LAST_FLUSHES = 10

/** Keeps a meter in view of the exit hooks, but only while it has unflushed usage, so idle meters can be freed. */
export interface ExitWatch {
  begin(): void
  end(): void
  /** Also takes the hooks off the process, if no other meter has unflushed usage. */
  release(): void
}

/** Undefined where there is no process to watch. */
export function watchExit(unflushed: Unflushed, context: MeterContext): ExitWatch | undefined {
  if (typeof globalThis.process?.on !== 'function') return undefined
  const hooks = exitHooks()
  const task: ExitTask = {
    flushOnExit: context.flushOnExit,
    deadlineMs: context.exitDeadlineMs,
    isDone: unflushed.isEmpty,
    giveUpWork: unflushed.countRunningWork,
    flush: () => drain(unflushed).catch(context.report.error),
    print: () => printUnflushed(unflushed.contents()),
  }
  return {
    begin: () => hooks.add(task),
    end: () => hooks.remove(task),
    release() {
      hooks.remove(task)
      hooks.uninstallIfIdle()
    },
  }
}

async function drain(unflushed: Unflushed): Promise<void> {
  for (let flushes = 0; flushes < MAX_LAST_FLUSHES && !unflushed.isEmpty(); flushes++) await insist(unflushed.flush)
}
