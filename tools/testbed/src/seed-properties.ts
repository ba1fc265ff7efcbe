import fc from 'fast-check'

// The same cases on every run, unless SEED asks for others.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) })
