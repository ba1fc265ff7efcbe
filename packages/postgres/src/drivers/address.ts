export interface Target {
  /** A name, an IP address or a socket's folder. Several are joined by commas. */
  host: string
  port: number | string
  database: string
  user: string | undefined
}

/** The same for any driver that is given the same server and database. */
export function addressOf({ host, port, database, user }: Target): string {
  // A pooler such as Supavisor serves many databases under one name, and tells them apart by "role.project".
  const project = user?.includes('.') ? `${encodeURIComponent(user.slice(user.lastIndexOf('.') + 1))}@` : ''
  return `${project}${encodeURIComponent(host)}:${port}/${encodeURIComponent(database)}`
}

/** What node-postgres is told of where to connect. */
export interface PgSettings {
  connectionString?: string | undefined
  host?: string | undefined
  port?: number | string | undefined
  database?: string | undefined
  user?: string | undefined
  stream?: unknown
}

/** Where node-postgres connects with these settings. It is unknown over a socket of the host's own making. */
export function pgAddress(settings: PgSettings): string | undefined {
  const given = settings.connectionString ? parseUrl(settings.connectionString) : settings
  if (!given || settings.stream) return undefined
  const env = globalThis.process?.env ?? {}
  const user = given.user || env.PGUSER || env.USER
  const database = given.database || env.PGDATABASE || user
  const host = given.host || env.PGHOST || 'localhost'
  return database && addressOf({ host, port: given.port || env.PGPORT || 5432, database, user })
}

function parseUrl(text: string): PgSettings | undefined {
  try {
    // A web URL cannot have a user and no host.
    const { protocol, hostname, port, pathname, username, searchParams } = new URL(text.replace('@/', '@-/'))
    const host = hostname === '-' ? '' : decodeURIComponent(hostname).replace(/^\[|\]$/g, '')
    const path = decodeURIComponent(pathname)
    const isSocket = protocol === 'socket:'
    return {
      host: isSocket ? path : searchParams.get('host') || host,
      port: searchParams.get('port') || port,
      database: isSocket ? (searchParams.get('db') ?? '') : path.slice(1),
      user: searchParams.get('user') || decodeURIComponent(username),
    }
  } catch {
    return undefined
  }
}
