import { type App, createApp } from '../app/app.js'
import { customers } from './customers.js'
import { openDatabase } from './database.js'
import { fictionalModel } from './model.js'
import { type Provider, startProvider } from './provider/provider.js'

/** The app, and the fictional provider that it bills through. */
export interface World extends Omit<App, 'close'> {
  provider: Provider
  databaseLabel: string
}

/** Sets the app among its fictional surroundings for as long as `visit` runs, and clears all of it away after. */
export async function withWorld<Result>(
  options: { databaseUrl: string | undefined; msPerToken: number },
  visit: (world: World) => Promise<Result>,
): Promise<Result> {
  const { db, schema, label, close: closeDatabase } = await openDatabase(options.databaseUrl)
  let provider: Provider | undefined
  try {
    provider = await startProvider()
    const app = await createApp({ db, schema, customers, model: fictionalModel(options.msPerToken), provider })
    return await visit({ ...app, provider, databaseLabel: label }).finally(app.close)
  } finally {
    await provider?.close()
    await closeDatabase()
  }
}
