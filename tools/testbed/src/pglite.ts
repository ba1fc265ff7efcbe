import type { PGlite } from '@electric-sql/pglite'

let emptyFiles: Promise<Blob> | undefined

/** A new, empty PGlite. Most of a start is `initdb`, so this process runs that once and copies its files. */
export async function startPGlite(): Promise<PGlite> {
  const { PGlite } = await import('@electric-sql/pglite')
  emptyFiles ??= PGlite.create().then((first) => first.dumpDataDir('none').finally(() => first.close()))
  return PGlite.create({ loadDataDir: await emptyFiles })
}
