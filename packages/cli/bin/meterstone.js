#!/usr/bin/env node
// Package managers link a command only if its file exists at install time, so this one is not built.
import { run } from '../dist/index.js'

// A host's module leaves its pool open, so the process would not end by itself.
process.exit(await run(process.argv.slice(2)))
