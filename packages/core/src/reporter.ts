import { checkOptionalFunction } from './options.js'
import { messageOf, printable } from './text.js'

/** How a meter or an outbox tells its host what happens in the background. */
export interface Listeners<Event> {
  /** Called when background work fails. By default it prints a line to standard error. */
  onError?: (error: Error) => unknown
  /** Called with a typed event, for metrics and logs. */
  onEvent?: (event: Event) => unknown
}

/** Calls the host's listeners. It never throws, whatever they do. */
export interface Reporter<Event> {
  error(thrown: unknown): void
  event(event: Event): void
}

/**
 * Checks `onError` and `onEvent`, and shields background work from them.
 *
 * @example
 * createReporter({ onError: (error) => logger.warn(error) }).error(new Error('boom'))
 */
export function createReporter<Event>({ onError, onEvent }: Listeners<Event>): Reporter<Event> {
  checkOptionalFunction('onError', onError)
  checkOptionalFunction('onEvent', onEvent)

  function error(thrown: unknown): void {
    const failure = thrown instanceof Error ? thrown : new Error(messageOf(thrown))
    shielded(onError ?? print, failure, (listenerError) => {
      print(failure)
      print(listenerError)
    })
  }
  return { error, event: (event) => onEvent && shielded(onEvent, event, error) }
}

async function shielded<Value>(
  listener: (value: Value) => unknown,
  value: Value,
  onFailure: (error: unknown) => void,
): Promise<void> {
  try {
    await listener(value)
  } catch (error) {
    onFailure(error)
  }
}

function print(error: unknown): void {
  console.error(`meterstone: ${printable(messageOf(error))}`)
}
