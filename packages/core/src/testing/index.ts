export { type Duration, travel, withClock } from './with-clock.js'
