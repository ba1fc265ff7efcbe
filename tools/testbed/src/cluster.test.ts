import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { findPostgres, startCluster } from './cluster.js'

const HOST = `
  const { startCluster } = await import(${JSON.stringify(new URL('../dist/cluster.js', import.meta.url).href)})
  console.log((await startCluster()).url)
  process.stdin.resume()`

function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'meterstone-testbed-'))
  chmodSync(folder, 0o777)
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return folder
}

describe.skipIf(!findPostgres())('a cluster leaves nothing behind', () => {
  it.each(['SIGINT', 'SIGTERM'] as const)('when its process group is ended by %s', async (signal) => {
    const folder = emptyFolder()
    const env = { ...process.env, TMPDIR: folder }
    const host = spawn(process.execPath, ['--input-type=module', '-e', HOST], { env, detached: true })
    const { port } = new URL(String(await once(host.stdout, 'data')))
    expect(readdirSync(folder)).toHaveLength(1)

    process.kill(-Number(host.pid), signal)
    await expect.poll(() => readdirSync(folder), { timeout: 30_000 }).toEqual([])
    await expect(once(connect(Number(port), '127.0.0.1'), 'connect')).rejects.toMatchObject({ code: 'ECONNREFUSED' })
  })

  it('when initdb fails', async () => {
    const [folder, binaries] = [emptyFolder(), emptyFolder()]
    writeFileSync(join(binaries, 'initdb'), '#!/bin/sh\necho no room >&2; exit 1\n', { mode: 0o755 })
    onTestFinished(() => void vi.unstubAllEnvs())
    vi.stubEnv('TMPDIR', folder).stubEnv('PATH', `${binaries}${delimiter}${process.env.PATH}`)
    await expect(startCluster()).rejects.toThrow('no room')
    expect(readdirSync(folder)).toEqual([])
  })
})
