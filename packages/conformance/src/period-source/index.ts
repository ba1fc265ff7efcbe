export { checkPeriodSource, type PeriodSourceArea, type PeriodSourceHarness } from './check-period-source.js'
