/** Adds "tick all" and a count to the list of items, whose form works without them. */
export const TICK_SCRIPT = `
const all = document.getElementById('all')
if (all) {
  const boxes = [...all.form.querySelectorAll('input[name=id]')]
  const count = () => {
    const ticked = boxes.filter((box) => box.checked).length
    all.checked = ticked === boxes.length
    all.indeterminate = ticked > 0 && !all.checked
    all.form.querySelector('output').value = ticked + ' of ' + boxes.length
    boxes[0].setCustomValidity(ticked > 0 ? '' : 'Tick at least one item.')
  }
  all.parentElement.hidden = false
  all.addEventListener('change', () => boxes.forEach((box) => (box.checked = all.checked)))
  all.form.addEventListener('change', count)
  addEventListener('pageshow', count)
  count()
}
`
