const SIGNALS = ['SIGTERM', 'SIGINT'] as const
/** What a shell reports for a process that each signal ended. */
const EXIT_CODES: Record<string, number> = { SIGTERM: 143, SIGINT: 130 }

/** What one meter has to do before the process ends. */
export interface ExitTask {
  /** If false, the host flushes, and signals are left alone. */
  flushOnExit: boolean
  deadlineMs: number
  isDone(): boolean
  /** The host has had a signal, and may end the process at any moment. */
  onStopping(): void
  /** Running work will not get to finish. */
  giveUpWork(): void
  /** Never rejects. */
  flush(): Promise<void>
  /** The process is ending now. */
  leaveBehind(): void
}

interface ExitHooks {
  /** Listens for signals until the function that it returns is called, so that one before any usage is heard too. */
  open(): () => void
  isStopping(): boolean
  add(task: ExitTask): void
  remove(task: ExitTask): void
  uninstallIfIdle(): void
}

// One set for the process, across copies of this package: two would each take the other for the host's handler.
const KEY = Symbol.for('meterstone.exitHooks')

export function exitHooks(): ExitHooks {
  const shared = globalThis as { [KEY]?: ExitHooks }
  shared[KEY] ??= createExitHooks()
  return shared[KEY]
}

function createExitHooks(): ExitHooks {
  const tasks = new Set<ExitTask>()
  // A flush makes `beforeExit` fire again, so one that fails is not repeated without end.
  const failedAtEnd = new WeakSet<ExitTask>()
  let signalled = false
  let isStopping = false
  let openMeters = 0
  const justRemoved = new Set<string>()

  const flushable = (): ExitTask[] => [...tasks].filter((task) => task.flushOnExit && !task.isDone())

  function giveUpWork(): void {
    for (const task of tasks) if (task.flushOnExit && !failedAtEnd.has(task)) task.giveUpWork()
  }

  function leaveBehind(): void {
    for (const task of tasks) task.leaveBehind()
    tasks.clear()
  }

  async function beforeExit(): Promise<void> {
    giveUpWork()
    const due = flushable().filter((task) => !failedAtEnd.has(task))
    if (due.length === 0) return
    const inTime = await flushWithinDeadline(due)
    for (const task of due) if (!task.isDone()) failedAtEnd.add(task)
    // The process was ending, and only a write that hangs is keeping it alive.
    if (!inTime) process.exit()
  }

  async function onSignal(signal: NodeJS.Signals): Promise<void> {
    if (justRemoved.has(signal) || hostHandles(signal)) {
      isStopping = true
      for (const task of tasks) task.onStopping()
      return void flushWithinDeadline(flushable())
    }
    // A second signal means now.
    if (!signalled) {
      signalled = true
      giveUpWork()
      await flushWithinDeadline(flushable())
    }
    leaveBehind()
    uninstall()
    // The first process of a container is not ended by a signal that it does not handle.
    if (process.pid === 1) process.exit(EXIT_CODES[signal])
    process.kill(process.pid, signal)
  }

  // A `once` handler that runs before ours has removed itself by the time that we count the host's.
  function onRemoved(event: string): void {
    justRemoved.add(event)
    queueMicrotask(() => justRemoved.delete(event))
  }

  function listen(event: string, listener: (signal: NodeJS.Signals) => unknown): void {
    const emitter: NodeJS.EventEmitter = process
    // First in line, so that a flush is under way before any handler of the host's ends the pool.
    if (!emitter.listeners(event).includes(listener)) emitter.prependListener(event, listener)
  }

  function listenForEnd(): void {
    listen('beforeExit', beforeExit)
    listen('removeListener', onRemoved)
    for (const signal of SIGNALS) listen(signal, onSignal)
  }

  function uninstall(): void {
    process.off('exit', leaveBehind).off('beforeExit', beforeExit).off('removeListener', onRemoved)
    for (const signal of SIGNALS) process.off(signal, onSignal)
    signalled = false
  }

  return {
    open() {
      openMeters++
      listenForEnd()
      return () => void openMeters--
    },
    isStopping: () => isStopping,
    add(task) {
      tasks.add(task)
      listen('exit', leaveBehind)
      if (task.flushOnExit) listenForEnd()
    },
    remove(task) {
      tasks.delete(task)
      failedAtEnd.delete(task)
    },
    uninstallIfIdle() {
      if (tasks.size + openMeters === 0) uninstall()
    },
  }
}

/** Resolves to false if the longest deadline passes first. */
function flushWithinDeadline(tasks: ExitTask[]): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, Math.max(0, ...tasks.map((task) => task.deadlineMs)), false)
    void Promise.all(tasks.map((task) => task.flush())).then(() => {
      clearTimeout(timer)
      resolve(true)
    })
  })
}

/**
 * Whether the host has a handler that will decide how the process ends. The `signal-exit` package, which many
 * libraries load, does not count: like ours, its handler ends the process only when it is the last one.
 */
function hostHandles(signal: NodeJS.Signals): boolean {
  const signalExit = (owner: object, key: PropertyKey): number => Reflect.get(owner, key)?.count ?? 0
  const deferring =
    1 + signalExit(globalThis, Symbol.for('signal-exit emitter')) + signalExit(process, '__signal_exit_emitter__')
  return process.listenerCount(signal) > deferring
}
