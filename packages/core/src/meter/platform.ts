/** Keeps an instance running, after its reply, until `work` is done. */
export type WaitUntil = (work: Promise<void>) => unknown

interface Invocation {
  waitUntil?: WaitUntil
}

/** Vercel's, and the one that Next.js asks of whoever hosts it. */
const VERCEL = Symbol.for('@vercel/request-context')
const NEXT = Symbol.for('@next/request-context')

const globals = globalThis as {
  [VERCEL]?: { get?(): Invocation | undefined }
  [NEXT]?: { get?(): Invocation | undefined }
  Netlify?: { context?: Invocation | null }
  /** Supabase's. Other runtimes use the name for a string. */
  EdgeRuntime?: Invocation
  navigator?: { userAgent?: string }
}

/** The platform's own `waitUntil`, where it offers one. Outside a request it does nothing. */
export function platformWaitUntil(): WaitUntil | undefined {
  const { [VERCEL]: vercel, [NEXT]: next, Netlify, EdgeRuntime } = globals
  if (!(vercel || next || Netlify || EdgeRuntime?.waitUntil)) return undefined
  const invocations = [vercel?.get?.(), next?.get?.(), Netlify?.context, EdgeRuntime]
  return (work) => invocations.find((invocation) => invocation?.waitUntil)?.waitUntil?.(work)
}

/** Whether this is a process that has exit hooks and a disk. Cloudflare imitates both. */
export function hasProcess(): boolean {
  return typeof globalThis.process?.on === 'function' && globals.navigator?.userAgent !== 'Cloudflare-Workers'
}

/** Names the platform, if it may stop an instance as soon as it has replied. */
export function freezingPlatform(): string | undefined {
  if (!hasProcess()) return 'an edge runtime'
  if (process.env.AWS_LAMBDA_FUNCTION_NAME) return 'AWS Lambda'
  return process.env.FUNCTION_TARGET ? 'Google Cloud Run functions' : undefined
}
