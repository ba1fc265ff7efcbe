import { insist } from '../../insist.js'
import type { Backlog } from '../backlog.js'
import type { MeterContext } from '../context.js'
import { type ExitTask, exitHooks } from './hooks.js'
import { printUnflushed } from './print.js'

/** A host goes on tracking while its last flush is at the store, and a busy one would never be done. */
const MAX_LAST_FLUSHES = 10

/** Keeps one meter's backlog in view of the exit hooks, but only while there is one, so idle meters can be freed. */
export interface ExitWatch {
  begin(): void
  end(): void
  /** Also takes the hooks off the process, if no other meter has a backlog. */
  release(): void
}

/** Undefined where there is no process to watch. */
export function watchExit(backlog: Backlog, context: MeterContext): ExitWatch | undefined {
  if (typeof globalThis.process?.on !== 'function') return undefined
  const hooks = exitHooks()
  const task: ExitTask = {
    flushOnExit: context.flushOnExit,
    deadlineMs: context.exitDeadlineMs,
    isDone: backlog.isEmpty,
    giveUpWork: backlog.countRunningWork,
    flush: () => drain(backlog).catch(context.report.error),
    print: () => printUnflushed(backlog.contents()),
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

async function drain(backlog: Backlog): Promise<void> {
  for (let flushes = 0; flushes < MAX_LAST_FLUSHES && !backlog.isEmpty(); flushes++) await insist(backlog.flush)
}
