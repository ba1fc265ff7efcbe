// What Meterstone's own packages share. It is not for hosts, and changes without notice.
export { clockOption } from './clock/clock.js'
export { insist } from './insist.js'
export { isPlainObject } from './json.js'
export { checkOptionalFunction, checkOptions, MAX_TIMER_MS, numberOption } from './options.js'
export { createReporter, type Reporter } from './reporter.js'
export { messageOf, printable, show, showKind } from './text.js'
export { sleep, TIMED_OUT, within } from './timers.js'
