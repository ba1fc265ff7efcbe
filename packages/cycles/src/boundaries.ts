import { addSteps, meanLengthMs, type Step } from './local-time.js'

/**
 * The two boundaries around an instant, where boundary k is the local time `origin` plus k steps. Boundaries never go
 * back, so their periods tile time. Two are equal where a zone skips a whole day, and that empty period is passed over.
 */
export function boundariesAround(
  ms: number,
  origin: number,
  step: Step,
  instantOf: (local: number) => number,
): { start: number; end: number } {
  // Uneven months and the zone's offset put this guess out by a step or two at most.
  let k = Math.floor((ms - origin) / meanLengthMs(step))
  let start = instantOf(addSteps(origin, step, k))
  let end = instantOf(addSteps(origin, step, k + 1))
  while (start > ms) {
    end = start
    start = instantOf(addSteps(origin, step, --k))
  }
  while (end <= ms) {
    start = end
    end = instantOf(addSteps(origin, step, ++k + 1))
  }
  return { start, end }
}
