export { describeExporter } from './describe-exporter.js'
export { describePeriodSource } from './describe-period-source.js'
export { describeStore } from './describe-store.js'
