/** What an outbox tells `onEvent`. */
export type OutboxEvent = { destination: string } & (
  | { type: 'staged'; items: number }
  | { type: 'blocked'; tenantKey: string; reason: string }
  | { type: 'delivery'; accepted: number; retry: number; uncertain: number; rejected: number; durationMs: number }
  | { type: 'parked'; id: string; tenantKey: string; state: 'unconfirmed' | 'rejected'; reason: string }
  | { type: 'late'; id: string; tenantKey: string }
  | { type: 'takeover'; owner: string; items: number }
  | { type: 'paused'; seconds: number; reason: string }
  | { type: 'resumed' }
)
