const POLL_MS = 500

const element = (id) => document.getElementById(id)
const figure = (number) => number.toLocaleString('en-US')

let sending

/** Keeps one row in `list` for each entry. Rows are made once, so a refresh never takes the focus. */
function rowsFor(list, template, entries) {
  const rows = () => [...element(list).querySelectorAll('label, tr')]
  while (rows().length < entries.length) element(list).append(element(template).content.cloneNode(true))
  return rows().map((row, index) => [row, entries[index]])
}

function fill(row, texts) {
  for (const slot of row.querySelectorAll('[data-text]')) slot.textContent = texts[slot.dataset.text]
}

function showCustomers(customers) {
  for (const [row, { name, plan, timeZone, apiKey, usage }] of rowsFor('customers', 'customer', customers)) {
    const { used, held, limit, period } = usage
    const ends = new Date(period.end).toLocaleString('en-US', { timeZone, month: 'short', day: 'numeric' })
    fill(row, {
      name,
      quota: limit === null ? `${figure(used)} tokens, no limit` : `${figure(used)} of ${figure(limit)} tokens`,
      plan: `On ${plan}, renews ${ends} (${timeZone})`,
      held: held > 0 ? `${figure(held)} held` : '',
    })
    row.querySelector('input').value = apiKey
    row.querySelector('.bar').classList.toggle('unlimited', limit === null)
    row.querySelector('.used').style.width = `${limit ? (100 * used) / limit : 0}%`
    row.querySelector('.held').style.width = `${limit ? (100 * held) / limit : 0}%`
  }
  const choice = element('ask').elements.customer
  choice.value ||= customers[0].apiKey
}

function showFaults(faults) {
  for (const [row, fault] of rowsFor('faults', 'fault', faults)) {
    fill(row, fault)
    const input = row.querySelector('input')
    input.name = fault.name
    // A poll that left before a click must not undo it.
    if (input !== document.activeElement) input.checked = fault.on
  }
}

function showTotals(totals, items) {
  for (const [row, { name, tokens }] of rowsFor('totals', 'total', totals)) {
    const { counted, billed } = tokens
    fill(row, { name, counted: figure(counted), billed: figure(billed), unbilled: figure(counted - billed) })
    row.lastElementChild.classList.toggle('warning', counted !== billed)
  }
  element('items').textContent = `Items on their way: ${items.pending + items.sending}.`
  element('parked').textContent = items.unconfirmed + items.rejected
}

async function poll() {
  try {
    const { customers, faults, totals, items } = await (await fetch('/playground/state')).json()
    showCustomers(customers)
    showFaults(faults)
    showTotals(totals, items)
    element('offline').hidden = true
  } catch {
    element('offline').hidden = false
  }
  setTimeout(poll, POLL_MS)
}

/** Streams a reply onto the page, and resolves to a sentence on how it ended. */
async function ask(signal) {
  const response = await fetch('/v1/completions', {
    method: 'POST',
    headers: { authorization: `Bearer ${element('ask').elements.customer.value}`, 'content-type': 'application/json' },
    body: JSON.stringify({ prompt: element('prompt').value, maxTokens: element('max-tokens').valueAsNumber }),
    signal,
  })
  if (response.status === 429) {
    const { remaining } = await response.json()
    const retryAfter = response.headers.get('retry-after')
    return `429: the estimate is more than the ${figure(remaining)} tokens left. Retry-After: ${retryAfter}, the end of the period.`
  }
  if (!response.ok) return `${response.status}: ${await response.text()}`

  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader()
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) element('reply').append(chunk.value)
  return 'Done. The real count is committed, and the rest of the hold is free.'
}

function showSending(controller, status) {
  sending = controller
  element('send').disabled = controller !== undefined
  element('stop').disabled = controller === undefined
  element('status').textContent = status
  element('status').classList.toggle('warning', /^(\d|Failed)/.test(status))
}

element('ask').addEventListener('submit', async (event) => {
  event.preventDefault()
  element('reply').textContent = ''
  showSending(new AbortController(), 'Streaming, under a hold for the estimate…')
  const status = await ask(sending.signal).catch((error) =>
    sending.signal.aborted ? 'Stopped. Only the tokens made so far are counted.' : `Failed: ${error.message}`,
  )
  const hadFocus = document.activeElement === document.body || document.activeElement === element('stop')
  showSending(undefined, status)
  if (hadFocus) element('send').focus({ preventScroll: true })
})

element('stop').addEventListener('click', () => sending.abort())

element('faults').addEventListener('change', ({ target }) =>
  fetch(`/playground/faults/${target.name}`, { method: target.checked ? 'PUT' : 'DELETE' }),
)

poll()
