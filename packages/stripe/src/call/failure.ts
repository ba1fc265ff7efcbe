import { messageOf, printable } from '@meterstone/core/internal'
import { outcomeOfError, redact } from '@meterstone/exporter-kit'
import type Stripe from 'stripe'

/** What went wrong with a call, as plain values that are safe to store and show. */
export interface Failure {
  /** Missing if no answer came. */
  status?: number | undefined
  code?: string | undefined
  headers?: Record<string, string> | undefined
  neverConnected?: boolean
  detail: string
}

/** Reads what the SDK threw. Stripe quotes a key that it does not know, so the request's own is struck out. */
export function failureOf(thrown: unknown, credential?: string): Failure {
  const { statusCode, code, headers, detail: socketError } = (thrown ?? {}) as Partial<Stripe.errors.StripeError>
  const text = [
    code && `${code}:`,
    messageOf(thrown),
    statusCode && `(HTTP ${statusCode})`,
    socketError && `(${messageOf(socketError)})`,
  ]
    .filter(Boolean)
    .join(' ')
  return {
    status: statusCode,
    code,
    headers,
    neverConnected: outcomeOfError(socketError).status === 'retry',
    detail: safeText(credential ? text.replaceAll(credential, '[redacted]') : text),
  }
}

/** Stripe's words, fit for a stored row or one line of a log. */
export function safeText(text: string): string {
  return printable(redact(text))
}
