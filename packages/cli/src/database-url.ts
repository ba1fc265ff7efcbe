import { ConfigError } from '@meterstone/core'

const EXAMPLE = 'postgres://user@host:5432/name'

// Wider than a web URL, which has one host. Narrower too: given a password with a bare "/" or "?", the driver would
// take its pieces for a host and a database, and quote them in its errors.
const HOST = String.raw`(?:\[[^\]]*\]|[^\s@/?:,]*)(?::\d*)?`
const QUERY = String.raw`(?:\?([\w.-]*(?:=[^&]*)?(?:&[\w.-]*(?:=[^&]*)?)*))?`
const SERVER_URL = new RegExp(
  String.raw`^(?:postgres|postgresql|pg)(?:\+\w+)?://((?:[^/?]*@)?${HOST}(?:,${HOST})*(?:/[^@?]*)?)${QUERY}$`,
  'i',
)
/** node-postgres's two other forms, `socket:/folder?db=name` and `/folder name`. */
const SOCKET_URL = new RegExp(`^socket:(?://([^/?]*@)?)?(/[^@?]*)${QUERY}$`)
const SOCKET_AND_NAME = /^(\/\S*)(?: (\S+))?$/

/**
 * The parameters that mean something to the connection. Like node-postgres, the command ignores all others, such as
 * Prisma's `schema` and `pgbouncer`. Its driver would send them to the server, which would refuse the login.
 */
const KNOWN = new Set(
  [
    'host port user password dbname target_session_attrs connect_timeout channel_binding require_auth',
    'ssl sslmode sslcert sslkey sslrootcert sslnegotiation',
    'options application_name statement_timeout lock_timeout idle_in_transaction_session_timeout',
  ].flatMap((names) => names.split(' ')),
)
/** What node-postgres calls these, as postgres.js does. */
const SSL_MODES: Record<string, string> = { 'no-verify': 'require', 1: 'true', 0: 'false' }

/** The URL as postgres.js takes it. Its errors never quote the value, which holds a password. */
export function checkDatabaseUrl(value: string | undefined): string {
  const url = value?.trim()
  if (!url) throw new ConfigError('DATABASE_URL', `is not set. Set it to a URL such as ${EXAMPLE}`)

  const [, target, query] = SERVER_URL.exec(url) ?? []
  if (target !== undefined) return join(target, new URLSearchParams(query))
  const [, login = '', folder, socketQuery] = SOCKET_URL.exec(url) ?? []
  if (folder) return onSocket(login, decodeURI(folder), new URLSearchParams(socketQuery))
  const [, bareFolder, db = ''] = SOCKET_AND_NAME.exec(url) ?? []
  if (bareFolder) return onSocket('', bareFolder, new URLSearchParams({ db }))
  throw new ConfigError('DATABASE_URL', `is not a URL such as ${EXAMPLE}. Percent-encode any / ? or # in the password`)
}

function onSocket(login: string, folder: string, parameters: URLSearchParams): string {
  parameters.set('host', folder)
  return join(`${login}/${encodeURIComponent(parameters.get('db') ?? '')}`, parameters)
}

function join(target: string, parameters: URLSearchParams): string {
  const query = [...parameters]
    .filter(([name, value]) => KNOWN.has(name) && value !== '')
    .map(([name, value]) => [name, name === 'ssl' || name === 'sslmode' ? (SSL_MODES[value] ?? value) : value])
    .map(([name, value]) => `${name}=${encodeURIComponent(value as string)}`)
    .join('&')
  return `postgres://${target}${query && `?${query}`}`
}
