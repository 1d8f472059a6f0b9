import { type Check, failed, ok } from './check.js';

const OLDEST = '20.19';

export function checkNode(version: string): Check {
  return version.localeCompare(OLDEST, 'en', { numeric: true }) >= 0
    ? ok('node', `Node.js ${version} is supported, with SQLite and with PostgreSQL.`)
    : failed('node', `Node.js ${version} is too old for either database.`, `Install ${OLDEST} or later.`);
}
