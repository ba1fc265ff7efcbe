export { createDashboard, type Dashboard } from './create-dashboard.js'
export type { Access, Authorize, DashboardOptions } from './options.js'
