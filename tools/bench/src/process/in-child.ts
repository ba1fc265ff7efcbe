import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import type { Settings } from '../settings.js'

/** Which exported function makes the child's object, and from what. */
export interface Order {
  module: string
  name: string
  settings: Settings
}

type Returned<Method> = Method extends () => infer Result ? Awaited<Result> : never

export interface Child<Target> {
  /** One call at a time. */
  call<Method extends keyof Target & string>(method: Method): Promise<Returned<Target[Method]>>
  end(): Promise<void>
}

const running = new Set<ChildProcess>()

/** Makes an object in a process of its own, whose heap and compiled code nothing else has shaped. */
export async function inChild<Target>(module: URL, name: string, settings: Settings): Promise<Child<Target>> {
  const order: Order = { module: module.href, name, settings }
  const child = fork(new URL('./child.js', import.meta.url), [JSON.stringify(order)], {
    execArgv: [...process.execArgv, '--expose-gc'],
  })
  running.add(child)
  const exited = once(child, 'exit').finally(() => running.delete(child))
  const reply = async <Result>(): Promise<Result> => {
    const [message] = await Promise.race([once(child, 'message'), exited.then(() => [])])
    if (!message) throw new Error(`The process for ${name} ended before it answered`)
    return message.result
  }

  await reply()
  return {
    call(method) {
      child.send(method)
      return reply()
    },
    async end() {
      child.disconnect()
      await exited
    },
  }
}

export function killChildren(): void {
  for (const child of running) child.kill('SIGKILL')
}
