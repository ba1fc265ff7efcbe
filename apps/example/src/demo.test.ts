import { freePort, hasServer } from '@meterstone/testbed'
import { expect, test } from 'vitest'
import { startForTest as start } from './demo.fixture.js'

test.skipIf(!hasServer)('names a role that the server does not know', async () => {
  const url = new URL(process.env.TEST_DATABASE_URL)
  Object.assign(url, { username: 'nobody_here', password: 'hunter2' })
  const { code, stderr } = await start({ databaseUrl: url.href }).ended
  expect(code).toBe(1)
  expect(stderr).toMatch(/^Cannot use DATABASE_URL: .*"nobody_here".*\n$/)
  expect(stderr).not.toContain('hunter2')
})

test.each([
  ['postgres://app:hunter2@127.0.0.1:PORT/app', 'ECONNREFUSED'],
  ['postgres://app:hunter2@127.0.0.1:port/app', 'must look like'],
  ['postgres://127.0.0.1:PORT/hunter2@127.0.0.1/app', 'must look like'],
  ['postgres://app:hunter2%@127.0.0.1:PORT/app', 'must look like'],
  ['mysql://app:hunter2@127.0.0.1:PORT/app', 'must look like'],
  ['hunter2', 'must look like'],
])('answers DATABASE_URL=%s with one line and no password', async (url, cause) => {
  const { code, stdout, stderr } = await start({ databaseUrl: url.replace('PORT', String(await freePort())) }).ended
  expect(code).toBe(1)
  expect(stderr).toMatch(new RegExp(`^Cannot use DATABASE_URL: .*${cause}.*\\n$`))
  expect(stdout + stderr).not.toContain('hunter2')
})

test.each(['--port=70000', '--port=', '--serv'])('refuses %s', async (argument) => {
  const { code, stderr } = await start({ args: [argument] }).ended
  expect(code).toBe(1)
  expect(stderr).toContain(argument.split('=')[0])
})
