export { type Cluster, findPostgres, freePort, serverUser, startCluster } from './cluster.js'
export {
  connect,
  createDatabase,
  type Database,
  DRIVERS,
  type Driver,
  hasServer,
  openDatabase,
  SERVER_DRIVERS,
  type TestDb,
} from './database.js'
export { startProxy, type TcpProxy } from './proxy.js'
