import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ConfigError } from '@meterstone/core'
import { messageOf, show, showGiven } from '@meterstone/core/internal'
import type { Outbox } from '@meterstone/outbox'
import type { CommonOptions } from './arguments.js'
import { reach } from './connect.js'

/** The outbox that a host's module exports, once its database has answered. */
export async function loadOutbox(path: string, { schema }: CommonOptions): Promise<Outbox> {
  if (schema !== undefined) throw new ConfigError('--schema', 'does not go with a module, whose store names its own')
  if (!existsSync(path)) throw unusable(path, `there is no such file in ${process.cwd()}`)
  const exported = await import(pathToFileURL(resolve(path)).href).catch((error) => {
    const needsLoader = error?.code === 'ERR_UNKNOWN_FILE_EXTENSION'
    throw unusable(path, needsLoader ? 'compile it first, or set NODE_OPTIONS="--import tsx"' : messageOf(error))
  })
  const outbox = [exported.outbox, exported.default].find(isOutbox)
  if (!outbox) {
    const given = showGiven(exported.outbox ?? exported.default, { 'a function': 'Export what it returns' })
    throw unusable(
      path,
      `it must export the result of createOutbox, as its default or as "outbox", but that is ${given}`,
    )
  }
  await reach(outbox.store, `the database of ${show(path)}`)
  return outbox
}

function isOutbox(value: Partial<Outbox> | undefined): value is Outbox {
  return typeof value?.drain === 'function' && typeof value.store?.dbNow === 'function'
}

function unusable(path: string, problem: string): ConfigError {
  return new ConfigError('module', `${show(path)} cannot be used: ${problem}`)
}
