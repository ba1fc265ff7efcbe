import { ConfigError } from '@meterstone/core'
import { showGiven } from '@meterstone/core/internal'

// Statements that ran inside a transaction of the host's would be acknowledged, and could then roll back with it.

export function transactionAsDbError(): ConfigError {
  const remedy = 'Pass what the transaction was begun on, and give the transaction to record() or correct() as tx'
  return new ConfigError('db', `is a transaction, whose rollback would undo acknowledged usage. ${remedy}`)
}

export function leftOpenError(): Error {
  return new Error('the connection is inside a transaction that was begun by hand, whose rollback would undo usage')
}

const DB_REMEDIES = {
  'a string': 'Connect with it first, and pass the result',
  'a store': 'Pass what the store was made with',
  'a database client': 'Each library has its own entry point, such as @meterstone/postgres/pg. Use the one for yours',
}

/** It names only the kind of the value, which may be a connection string with its password. */
export function wrongKindError(option: 'db' | 'tx', wanted: string, value: unknown): ConfigError {
  const given = showGiven(value, option === 'db' ? DB_REMEDIES : {})
  return new ConfigError(option, `must be ${wanted}, not ${given}`)
}

export function otherPoolError(): ConfigError {
  return new ConfigError('tx', "is not a transaction, nor the store's own pool. Pass the transaction, or leave tx out")
}

/** Whether `value` has a method of each of these names. */
export function hasMethods(value: unknown, ...names: string[]): boolean {
  return names.every((name) => typeof (value as Record<string, unknown> | null | undefined)?.[name] === 'function')
}
