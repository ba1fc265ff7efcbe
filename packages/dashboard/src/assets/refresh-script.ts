/** Keeps a page current while its `main` has `data-refresh`, and leaves alone whatever the operator is using. */
export const REFRESH_SCRIPT = `
const TIMEOUT_MS = 30000
const main = document.querySelector('main')
const stale = document.getElementById('stale')

function nodesInUse() {
  const selection = getSelection()
  return [
    document.activeElement,
    ...(selection.isCollapsed ? [] : [selection.anchorNode, selection.focusNode]),
    ...main.querySelectorAll('details[open]'),
    ...[...main.querySelectorAll('input')].filter((input) => input.value !== input.defaultValue),
  ]
}

function patch(shown, fresh, inUse) {
  if (shown.isEqualNode(fresh) || inUse.includes(shown)) return
  if (!inUse.some((node) => shown.contains(node))) return shown.replaceWith(fresh)
  if (shown.nodeName !== fresh.nodeName) return
  shown.setAttribute('class', fresh.getAttribute('class') ?? '')
  patchChildren(shown, fresh, inUse)
}

function patchChildren(shown, fresh, inUse) {
  const [before, after] = [[...shown.childNodes], [...fresh.childNodes]]
  after.forEach((node, index) => (before[index] ? patch(before[index], node, inUse) : shown.append(node)))
  for (const extra of before.slice(after.length)) if (!inUse.some((node) => extra.contains(node))) extra.remove()
}

async function refresh() {
  const response = await fetch(location.origin + location.pathname + location.search, {
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  })
  if (!response.ok) throw new Error('the server answered ' + response.status)
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html')
  main.dataset.refresh = fresh.querySelector('main').dataset.refresh
  patchChildren(main, fresh.querySelector('main'), nodesInUse())
  document.querySelector('footer').replaceWith(fresh.querySelector('footer'))
  stale.textContent = ''
}

function sayStale(error) {
  const since = document.querySelector('footer time').textContent
  const text = 'Not refreshed since ' + since + ' UTC (' + error.message + '). Still trying.'
  if (stale.textContent !== text) stale.textContent = text
}

async function keepFresh() {
  while (main.dataset.refresh) {
    await new Promise((resolve) => setTimeout(resolve, main.dataset.refresh * 1000))
    if (!document.hidden) await refresh().catch(sayStale)
  }
}

keepFresh()
`
