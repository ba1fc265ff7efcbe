import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { request } from 'node:http'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { RUN_MS, startDemo } from '../../demo.fixture.js'

const PATIENT = { timeout: 30_000 }
const executablePath = execFileSync('sh', ['-c', 'command -v chromium || true'], { encoding: 'utf8' }).trim()

let demo: ReturnType<typeof startDemo>
let url: string

beforeAll(async () => {
  demo = startDemo({ args: ['--serve', '--port', '0'] })
  url = await demo.printed(/http:\/\/127\.0\.0\.1:\d+/)
}, RUN_MS)
afterAll(() => void demo.kill('SIGKILL'))

const state = async () => (await fetch(`${url}/playground/state`)).json()

// Not `fetch`, which sets Host and Sec-Fetch-Site by itself.
async function statusOf(method: string, path: string, headers = {}) {
  const [response] = await once(request(url + path, { method, headers }).end(), 'response')
  return response.resume().statusCode
}

test('starts with weeks of history, and three parked items in the dashboard', async () => {
  const { items, totals } = await state()
  expect(items).toMatchObject({ unconfirmed: 2, rejected: 1, pending: 0 })
  expect(items.accepted).toBeGreaterThan(200)
  expect(totals.map(({ tokens }) => tokens.counted > tokens.billed)).toEqual([false, false, true, true])

  const dashboard = await fetch(`${url}/dashboard`)
  expect(dashboard.status).toBe(200)
  expect(await dashboard.text()).toContain('billing')
})

test.each(['/', '/playground/state', '/v1/usage', '/dashboard'])('refuses a foreign Host at %s', async (path) => {
  expect(await statusOf('GET', path, { host: 'localhost.example' })).toBe(403)
  expect(await statusOf('GET', path, { host: 'localhost', authorization: 'Bearer demo-acme' })).toBeLessThan(400)
})

test.each([
  { origin: 'https://other.example' },
  { origin: 'null' },
  { origin: 'http://127.0.0.1:1' },
  { 'sec-fetch-site': 'cross-site' },
  { 'sec-fetch-site': 'same-site' },
])('refuses a change from %o', async (headers) => {
  expect(await statusOf('PUT', '/playground/faults/outage', headers)).toBe(403)
  expect(await statusOf('POST', '/v1/completions', headers)).toBe(403)
  expect((await state()).faults.filter(({ on }) => on)).toEqual([])
})

test('refuses a fault that it does not know', async () => {
  expect(await statusOf('PUT', '/playground/faults/constructor')).toBe(404)
})

describe.skipIf(!executablePath)('in Chromium', { timeout: RUN_MS }, () => {
  async function openPage() {
    const browser = await chromium.launch({ executablePath })
    onTestFinished(() => browser.close())
    return browser.newPage()
  }

  test('the parked items, once settled in the dashboard, leave the books in balance', async () => {
    const page = await openPage()
    const decisions = [
      ['kettle', 'unconfirmed', 'accept'],
      ['dune', 'unconfirmed', 'resend'],
      ['cobalt', 'rejected', 'reissue'],
    ]
    for (const [tenant, itemState, action] of decisions) {
      await page.goto(`${url}/dashboard/items?state=${itemState}&tenant=${tenant}`)
      await page.getByRole('checkbox', { name: /^Item \d+/ }).check()
      await page.locator(`[name=action][value=${action}]`).check()
      await page.locator('[name=note]').fill("Checked against the provider's total")
      await page.getByRole('button', { name: 'Resolve' }).click()
      await page.waitForLoadState()
    }
    const unbilled = async () => (await state()).totals.map(({ tokens }) => tokens.counted - tokens.billed)
    await expect.poll(unbilled, PATIENT).toEqual([0, 0, 0, 0])
    expect((await state()).items).toMatchObject({ unconfirmed: 0, rejected: 0 })
  })

  test('a prompt fills the quota, and is billed once the outage is over', async () => {
    const page = await openPage()
    const errors = []
    page.on('pageerror', (error) => errors.push(error))
    const unbilled = () => page.locator('#totals tr', { hasText: 'Acme' }).locator('td').last().textContent()
    await page.goto(url)

    await page.getByLabel('Outage').check()
    await page.getByLabel('Max tokens').fill('700')
    await page.getByRole('button', { name: 'Send' }).click()
    await page.getByText('709 held').waitFor()
    await page.getByRole('button', { name: 'Stop' }).click()
    await page.getByText('709 held').waitFor({ state: 'hidden' })
    await expect.poll(async () => (await state()).items.pending, PATIENT).toBeGreaterThan(0)
    await expect.poll(unbilled, PATIENT).not.toBe('0')

    await page.getByLabel('Outage').uncheck()
    await expect.poll(unbilled, PATIENT).toBe('0')

    await page.getByLabel('Prompt').fill('a '.repeat(600))
    await page.getByLabel('Max tokens').fill('1000')
    await page.getByRole('button', { name: 'Send' }).click()
    await page.getByText(/^429: .* Retry-After: \d+/).waitFor()
    expect(errors).toEqual([])
  })
})

test('says so when its port is taken', { timeout: RUN_MS }, async () => {
  const second = startDemo({ args: ['--port', new URL(url).port] })
  onTestFinished(() => void second.kill('SIGKILL'))
  const { code, stderr } = await second.ended
  expect(code).toBe(1)
  expect(stderr).toMatch(/^Cannot serve: .*EADDRINUSE.*--port\.\n$/)
})

test('ends cleanly on Ctrl-C, in the middle of a reply', async () => {
  const response = await fetch(`${url}/v1/completions`, {
    method: 'POST',
    headers: { authorization: 'Bearer demo-dune', 'content-type': 'application/json' },
    body: JSON.stringify({ prompt: 'hello', maxTokens: 1000 }),
  })
  demo.kill('SIGINT')
  await expect(response.text()).rejects.toThrow()
  const { code, stderr } = await demo.ended
  expect(code).toBe(0)
  expect(stderr).toMatch(/^(.*parked for an operator.*\n){3}$/)
})
