import { html } from 'hono/html'
import { link, type Site } from '../site.js'
import { tabs } from './controls.js'
import type { Content, Html } from './text.js'
import { moment } from './time.js'

const SECTIONS = { Overview: '', Tenants: '/tenants', Items: '/items', Reconciliation: '/reconciliation' }

/** How soon a page looks again while slow work runs for it. */
export const WORKING_REFRESH_SECONDS = 2

export interface Frame {
  title: string
  section?: keyof typeof SECTIONS
  /** Without it, the page stays as it was drawn. */
  refreshSeconds?: number | undefined
}

export function page(site: Site, { title, section, refreshSeconds }: Frame, content: Content): Html {
  const sections = Object.entries(SECTIONS).map(([label, path]) => ({
    label,
    href: link(site, path),
    current: label === section,
  }))
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Meterstone</title>
  <link rel="icon" href="${link(site, '/assets/icon')}" type="image/svg+xml">
  <link rel="stylesheet" href="${link(site, '/assets/style')}">
  <script type="module" src="${link(site, '/assets/script')}"></script>
</head>
<body>
  <a class="skip" href="#content">Skip to the content</a>
  <header class="top"><div>
    <span class="brand"><img src="${link(site, '/assets/icon')}" alt="" width="22" height="22">Meterstone</span>
    ${tabs('Sections', sections)}
  </div></header>
  <div id="stale" role="status"></div>
  <main id="content" data-refresh="${refreshSeconds}">${content}</main>
  <footer>As of ${moment(site.outbox.clock.now())}. All times are UTC.</footer>
</body>
</html>`
}
