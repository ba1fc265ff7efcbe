import { startFakeProvider } from '@meterstone/conformance'
import { describeExporter } from '@meterstone/conformance/vitest'
import { examplepayExporter } from './adapter.js'

describeExporter('Examplepay', {
  requireScriptable: true,
  payload: ({ feature, quantity, timestamp }) => ({ account: 'acct_acme', metric: feature, quantity, timestamp }),
  async setup() {
    // The fake's default replies are Examplepay's too. Give it your provider's with `replies`.
    const fake = await startFakeProvider()
    return { ...fake, exporter: examplepayExporter({ url: fake.url, apiKey: 'test-key' }) }
  },
})
