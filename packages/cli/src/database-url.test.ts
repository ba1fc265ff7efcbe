import { expect, it } from 'vitest'
import { checkDatabaseUrl } from './database-url.js'

it.each([
  'postgres://app:p%2Fw@db.example:6432/app?sslmode=require&application_name=x',
  'postgresql://app:p@ss:w@db.example/app',
  'postgres://app@[::1]:5432/app',
  'postgres://one.example:5432,two.example:5433/app',
  'postgres:///app?host=/var/run/postgresql&user=app@example',
])('takes %s', (url) => expect(checkDatabaseUrl(`${url}\n`)).toBe(url))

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
