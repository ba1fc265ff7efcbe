import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { getRequestListener } from '@hono/node-server'
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { sitesOn } from './database.fixture.js'
import type { Dashboard } from './index.js'
import { listen } from './listen.fixture.js'
import { HOSTILE, tenantKeys } from './site.fixture.js'

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync)

describe.skipIf(!executablePath)('in Chromium (skipped where there is no chromium on PATH)', () => {
  const open = sitesOn()
  let browser: Browser
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
  })
  afterAll(() => browser.close())

  async function visit(dashboard: Dashboard, path: string, options?: BrowserContextOptions) {
    const base = `${await listen(getRequestListener(dashboard))}/admin`
    const page = await browser.newPage(options)
    onTestFinished(() => page.close())
    const complaints: string[] = []
    page.on('console', (message) => complaints.push(message.text()))
    page.on('pageerror', (error) => complaints.push(error.message))
    page.on('request', (request) => request.url().startsWith(base) || complaints.push(request.url()))
    await page.goto(base + path)
    return { page, base, complaints }
  }

  it('leads from the overview through pages of items to resolving many', async () => {
    const { dashboard, park, outbox } = await open()
    await park(tenantKeys(53))
    const { page, complaints } = await visit(dashboard, '')
    await page.getByRole('link', { name: '53 rejected items' }).first().click()
    await page.getByRole('link', { name: 'Next page' }).click()
    await page.getByLabel('Tick all').check()
    expect(await page.locator('output').textContent()).toBe('3 of 3')
    await page.getByRole('radio', { name: /^Discard/ }).check()
    await page.getByLabel('Note').fill('Trial accounts')
    await page.getByRole('button', { name: 'Resolve' }).click()
    await page.getByText('3 items discarded.').waitFor()
    expect((await outbox.status()).destinations.billing).toMatchObject({ rejected: 50, discarded: 3 })
    expect(complaints).toEqual([])
  })

  it('resolves an item by keyboard, without scripts', async () => {
    const { dashboard, park, outbox } = await open()
    const [id = ''] = await park(['acme'])
    const { page } = await visit(dashboard, `/items/${id}`, { javaScriptEnabled: false })
    // The skip link, then past the tenant and the destination to the second action.
    for (const key of ['Tab', 'Enter', 'Tab', 'Tab', 'Tab', 'ArrowDown', 'Tab']) await page.keyboard.press(key)
    await page.keyboard.type('Not there\n')
    await page.getByText('1 item queued to be resent.').waitFor()
    expect((await outbox.item(id))?.history.at(-1)).toMatchObject({ kind: 'resend', detail: 'Not there' })
  })

  it('keeps a form that is refused because somebody else got there first', async () => {
    const { dashboard, park, outbox } = await open()
    const [a = '', b = ''] = await park(['a', 'b'])
    const { page } = await visit(dashboard, '/items?state=rejected')
    await page.getByLabel('Tick all').check()
    await page.getByRole('radio', { name: /^Reissue/ }).check()
    await page.getByLabel('Note').fill(HOSTILE)
    await outbox.resolve([a], 'accept', { note: 'First' })
    await page.getByRole('button', { name: 'Resolve' }).click()
    expect(await page.getByRole('alert').textContent()).toContain('Nothing was changed')
    expect(await page.getByLabel('Note').inputValue()).toBe(HOSTILE)
    expect(await page.getByLabel(`Item ${b}`).isChecked()).toBe(true)
    expect(await page.getByRole('radio', { name: /^Reissue/ }).isChecked()).toBe(true)
  })

  it('shows hostile text as text on every page, within the width of a phone', async () => {
    const providerTotal = () => Promise.reject(new Error(HOSTILE))
    const { dashboard, park, meter, outbox } = await open({}, { providerTotal })
    const key = HOSTILE.padEnd(255, 'w')
    await meter.record(key, 'tokens', 10n ** 30n, { id: key, properties: { [key]: key } })
    const [id = ''] = await park([key], key)
    const query = encodeURIComponent(key)
    const { page, base, complaints } = await visit(dashboard, '', { viewport: { width: 360, height: 700 } })
    for (const path of [
      '',
      `/tenants?q=${query}`,
      `/tenant?key=${query}`,
      `/items?tenant=${query}`,
      '/reconciliation',
      `/items/${id}`,
    ]) {
      await page.goto(base + path)
      await page.getByText(HOSTILE).first().waitFor()
      expect(await page.locator('main img').count(), path).toBe(0)
      expect(await page.evaluate('document.documentElement.scrollWidth'), path).toBe(360)
    }
    expect(await page.locator('pre').textContent()).toBe((await outbox.item(id))?.body)
    expect(complaints).toEqual([])
  })

  it('refreshes around what is in use, and says when it cannot', async () => {
    let allowed = true
    const { dashboard, use, park } = await open({ authorize: () => allowed })
    await use(['acme'])
    const { page } = await visit(dashboard, '')
    await page.getByText('Daily figures').click()
    await page.getByRole('link', { name: 'acme' }).focus()
    await page.evaluate('window.focused = document.activeElement')
    await park(['other'])
    await page.getByRole('heading', { name: 'A person is needed' }).waitFor()
    await page.getByRole('link', { name: 'other' }).waitFor()
    expect(await page.evaluate('focused === document.activeElement')).toBe(true)
    expect(await page.locator('details[open]').count()).toBe(1)

    await use(['other'])
    await page.locator('.ranking li:first-child', { hasText: 'other' }).waitFor()
    expect(await page.locator(':focus').textContent()).toBe('acme')
    allowed = false
    await page.getByText(/Not refreshed since .* 403/).waitFor()
  })

  it('fills in slow work without losing what was typed', async () => {
    let answer = (_: string) => {}
    const total = new Promise<string>((resolve) => {
      answer = resolve
    })
    const { dashboard, use } = await open({}, { providerTotal: () => total })
    await use(['acme'])
    const { page } = await visit(dashboard, '/reconciliation')
    await page.getByRole('searchbox').fill('half a ke')
    await page.getByRole('searchbox').blur()
    answer('11')
    await page.getByText('provider has 1 more').waitFor()
    expect(await page.getByRole('searchbox').inputValue()).toBe('half a ke')
  })

  it('refuses a form on a page of another origin', async () => {
    const { dashboard, park, outbox } = await open()
    const [id = ''] = await park(['acme'])
    const { page, base } = await visit(dashboard, '')
    const fields = `<input name="id" value="${id}"><input name="action" value="discard"><input name="note" value="x">`
    const form = `<form method="post" action="${base}/items">${fields}<button>Send</button></form>`
    await page.goto(await listen((_, response) => response.setHeader('content-type', 'text/html').end(form)))
    await page.getByRole('button').click()
    await page.getByText('nothing was changed').waitFor()
    expect((await outbox.item(id))?.state).toBe('rejected')
  })
})
