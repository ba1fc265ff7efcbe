// The far end of `inChild`: makes one object, and calls its methods as the parent asks.
import type { Order } from './in-child.js'

const { module, name, settings }: Order = JSON.parse(process.argv[2] as string)
process.on('disconnect', () => process.exit())
const target = await (await import(module))[name](settings)
process.on('message', async (method: string) => process.send?.({ result: await target[method]() }))
process.send?.({})
