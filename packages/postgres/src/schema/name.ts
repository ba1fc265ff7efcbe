import { ConfigError } from '@meterstone/core'
import { checkOptions, show } from '@meterstone/core/internal'

/** Which Postgres schema holds Meterstone's tables. */
export interface SchemaOptions {
  /** `meterstone` by default. */
  schema?: string | undefined
}

/** Postgres cuts longer names short in silence. */
const MAX_BYTES = 63

export function schemaOption(options: SchemaOptions, otherOptions: string[] = []): string {
  checkOptions('options', options, ['schema', ...otherOptions])
  const { schema = 'meterstone' } = options
  // A dollar sign could end the quoted body of a routine.
  const isName = typeof schema === 'string' && /^(?!pg_)[^\p{C}$]+$/u.test(schema)
  if (isName && new TextEncoder().encode(schema).length <= MAX_BYTES) return schema
  throw new ConfigError(
    'schema',
    `must be a name of at most ${MAX_BYTES} bytes, with no control character, "$" or leading "pg_", not ${show(schema)}`,
  )
}

export function quoteSchema(name: string): string {
  return `"${name.replaceAll('"', '""')}"`
}
