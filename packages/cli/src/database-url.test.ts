import { hasServer, openHost } from '@meterstone/testbed'
import postgres from 'postgres'
import { expect, it, onTestFinished } from 'vitest'
import { checkDatabaseUrl } from './database-url.js'

it.each([
  'postgres://app:p%2Fw@db.example:6432/app?sslmode=require&application_name=x',
  'postgresql://app:p@ss:w@db.example/app',
  'postgres://app@[::1]:5432/app',
  'postgres://one.example:5432,two.example:5433/app',
  'postgres:///app?host=%2Fvar%2Frun%2Fpostgresql&user=app%40example',
])('takes %s', (url) => expect(checkDatabaseUrl(`${url}\n`)).toBe(url.replace('postgresql:', 'postgres:')))

it.each([
  ['postgres://db.example/app?sslmode=no-verify', { ssl: 'require' }],
  ['postgres://db.example/app?ssl=1', { ssl: 'true' }],
  ['postgres://db.example/app?sslmode=verify-full&schema=public', { ssl: 'verify-full' }],
  ['postgres:///app?host=/var/run/pg&user=app@example', { path: '/var/run/pg/.s.PGSQL.5432', user: 'app@example' }],
  ['postgres://%2Fvar%2Frun%2Fpg/app', { path: '/var/run/pg/.s.PGSQL.5432', database: 'app' }],
  ['socket:/var/run/pg?db=app', { path: '/var/run/pg/.s.PGSQL.5432', database: 'app' }],
  ['socket://me:secret@/var/run/pg?db=app', { path: '/var/run/pg/.s.PGSQL.5432', user: 'me', pass: 'secret' }],
  ['/var/run/pg app', { path: '/var/run/pg/.s.PGSQL.5432', database: 'app' }],
])('reads %s as node-postgres does', (url, options) => {
  expect(postgres(checkDatabaseUrl(url)).options).toMatchObject(options)
})

it
  .skipIf(!hasServer)
  .each([
    'schema=public',
    'pgbouncer=true&connection_limit=1&pool_timeout=0',
    'supa=base-pooler.x&uselibpqcompat=true&sslmode=disable',
    'ssl=0&pgbouncer&&sslaccept=strict&',
    'options=-c%20search_path%3Dnowhere&statement_timeout=5000&application_name=mine',
  ])('connects with ?%s, to the settings that node-postgres gets', async (query) => {
  const url = `${process.env.TEST_DATABASE_URL}?${query}`
  const settings = `select current_setting('search_path') as path, current_setting('statement_timeout') as timeout`
  const theirs = await openHost('node-postgres', url)
  const ours = await openHost('postgres.js 4', checkDatabaseUrl(url))
  onTestFinished(() => theirs.close().then(ours.close))
  expect(await ours.run(settings)).toEqual(await theirs.run(settings))
})

it.each([
  'hunter2',
  'mysql://app:hunter2@db.example/app',
  'host=db.example password=hunter2',
  '"postgres://app:hunter2@db.example/app"',
  'postgres://app:hunter2',
  'postgres://app:12/hunter2@db.example/app',
  'postgres://app:12?hunter2@db.example/app',
  'postgres://app:hunter2@db.example:port/app',
])('refuses %s without quoting it', (url) => {
  expect(() => checkDatabaseUrl(url)).toThrow(/^DATABASE_URL is not a URL(?!.*hunter2)/)
})
