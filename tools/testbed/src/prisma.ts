import { Buffer } from 'node:buffer'
import type { Pool, PoolConfig } from 'pg'

export interface Prisma {
  $transaction<Result>(work: (tx: unknown) => Promise<Result>, options?: object): Promise<Result>
  $extends(extension: object): Prisma
  $disconnect(): Promise<void>
}

const COMPILER = '@prisma/client/runtime/query_compiler_fast_bg.postgresql'

/**
 * Prisma's own client for a schema with no models. It is made from the runtime, as generated code makes it, because
 * `prisma generate` downloads a binary.
 */
export async function prismaOn(pool: Pool | PoolConfig): Promise<Prisma> {
  const [{ getPrismaClient }, { PrismaPg }] = await Promise.all([
    import('@prisma/client/runtime/client'),
    import('@prisma/adapter-pg'),
  ])
  const { WebAssembly } = globalThis as unknown as { WebAssembly: { compile(bytes: Buffer): Promise<unknown> } }
  const PrismaClient = getPrismaClient({
    previewFeatures: [],
    clientVersion: '7',
    engineVersion: '',
    activeProvider: 'postgresql',
    inlineSchema: 'datasource db {\n  provider = "postgresql"\n}\n',
    runtimeDataModel: { models: {}, enums: {}, types: {} },
    // No strings, and a graph of no nodes.
    parameterizationSchema: { strings: [], graph: 'AAAA' },
    compilerWasm: {
      importName: './query_compiler_fast_bg.js',
      getRuntime: () => import(`${COMPILER}.mjs`),
      getQueryCompilerWasmModule: async () =>
        WebAssembly.compile(Buffer.from((await import(`${COMPILER}.wasm-base64.mjs`)).wasm, 'base64')),
    },
  })
  return new PrismaClient({ adapter: new PrismaPg(pool) }) as unknown as Prisma
}
