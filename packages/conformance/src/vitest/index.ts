export { describeExporter } from './describe-exporter.js'
