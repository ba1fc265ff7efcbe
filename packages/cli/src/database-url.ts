import { ConfigError } from '@meterstone/core'

const EXAMPLE = 'postgres://user@host:5432/name'

// Wider than a web URL, which has one host. Narrower too: given a password with a bare "/" or "?", the driver would
// take its pieces for a host and a database, and quote them in its errors.
const HOST = String.raw`(\[[^\]]*\]|[^\s@/?:,]*)(:\d*)?`
const POSTGRES_URL = new RegExp(
  String.raw`^postgres(ql)?://([^/?]*@)?${HOST}(,${HOST})*(/[^@?]*)?(\?([\w.-]+=[^&]*(&|$))*)?$`,
)

/** Its errors never quote the value, which holds a password. */
export function checkDatabaseUrl(value: string | undefined): string {
  const url = value?.trim()
  if (!url) throw new ConfigError('DATABASE_URL', `is not set. Set it to a URL such as ${EXAMPLE}`)
  if (POSTGRES_URL.test(url)) return url
  throw new ConfigError('DATABASE_URL', `is not a URL such as ${EXAMPLE}. Percent-encode any / ? or # in the password`)
}
