import { createMeter } from '@meterstone/core'
import { accepted, type Destination, type Item, type Outcome, rejected } from '@meterstone/exporter-kit'
import { createOutbox } from '@meterstone/outbox'
import type { PostgresStore } from '@meterstone/postgres'
import { onTestFinished } from 'vitest'
import { createDashboard, type DashboardOptions } from './index.js'

export const ORIGIN = 'http://app.test'
export const HOSTILE = `<img src=x onerror="document.title='owned'"></bdi>'&amp;`
export const AWKWARD_KEYS = [
  '..',
  '.',
  'a/../b',
  '50%',
  '%2F',
  'a+b c',
  '?x=1&y#z',
  '😀',
  ' pad ',
  'a\nb',
  '\\',
  HOSTILE,
]

/** A meter, an outbox and a dashboard at /admin. */
export function openSite(
  store: PostgresStore,
  options: Partial<DashboardOptions> = {},
  billing: Partial<Destination> = {},
) {
  const meter = createMeter({ store, features: { tokens: { limit: 1000 }, storage_gb: { decimals: 3 } } })
  onTestFinished(() => meter.close())
  const provider = { answer: (_item: Item): Outcome => accepted() }
  const exporter: Destination['exporter'] = {
    describe: () => ({
      maxBatch: 100,
      idempotencyHorizonSeconds: 86_400,
      timestampWindow: { pastSeconds: 1e9, futureSeconds: 300 },
      supports: ['usage_window', 'event', 'correction'],
    }),
    deliver: async (items) => items.map((item) => ({ id: item.id, outcome: provider.answer(item) })),
  }
  const outbox = createOutbox({ store, destinations: { billing: { exporter, ...billing } }, onError() {} })
  const errors: Error[] = []
  const onError = (error: Error) => errors.push(error)
  const dashboard = createDashboard({ outbox, authorize: () => true, basePath: '/admin', onError, ...options })

  const get = (path: string) => dashboard(new Request(`${ORIGIN}/admin${path}`))
  const post = (path: string, form: string, headers: Record<string, string> = { origin: ORIGIN }) =>
    dashboard(new Request(`${ORIGIN}/admin${path}`, { method: 'POST', body: new URLSearchParams(form), headers }))

  /** A page's words, once its slow work is done. */
  async function read(path: string) {
    for (;;) {
      const markup = await (await get(path)).text()
      if (!markup.includes('data-refresh="2"')) return wordsOf(markup)
      await new Promise((resolve) => setTimeout(resolve, 50))
    }
  }

  /** Records 10 tokens for each tenant, and drains. */
  async function use(tenantKeys: string[]) {
    await Promise.all(tenantKeys.map((key) => meter.record(key, 'tokens', 10, { id: crypto.randomUUID() })))
    await outbox.drain()
  }

  /** Gives each tenant a rejected item, and returns the ids of all such. */
  async function park(tenantKeys: string[], reason = 'no such customer') {
    provider.answer = () => rejected(reason)
    await use(tenantKeys)
    provider.answer = () => accepted()
    return (await outbox.list({ state: 'rejected', limit: 1000 })).items.map((item) => item.id)
  }

  return { store, meter, outbox, dashboard, provider, errors, get, post, read, use, park }
}

export function tenantKeys(count: number) {
  return Array.from({ length: count }, (_, index) => `org_${String(index).padStart(4, '0')}`)
}

function wordsOf(markup: string) {
  return markup.replace(/<\/?bdi>/g, '').replace(/(<[^>]*>|\s)+/g, ' ')
}
