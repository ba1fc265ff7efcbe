import { once } from 'node:events'
import { createServer, type Socket } from 'node:net'
import { expect, onTestFinished } from 'vitest'

export const PASSWORD = 'hunter2'

export function expectOneLine(result: object, words: string) {
  expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^meterstone: .*\n$/) })
  expect(result.stderr).toContain(words)
  expect(result.stderr).not.toContain(PASSWORD)
}

export async function fakeServer(onConnection: (socket: Socket) => void) {
  const server = createServer((socket) => onConnection(socket.on('error', () => {}))).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  return { server, env: { DATABASE_URL: `postgres://app:${PASSWORD}@127.0.0.1:${server.address().port}/app` } }
}
