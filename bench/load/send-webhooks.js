// In a process of its own, so that the simulator's work does not count as latency.
import autocannon from 'autocannon';
import { incidentEvent } from './incident-event.js';

const { url, token, projectId, firstIid, incidents, pace } = JSON.parse(process.argv[2]);
let sent = 0;
const nextBody = () => incidentEvent(projectId, firstIid + (sent++ % incidents));

const run = autocannon({
  url: `${url}/webhook`,
  method: 'POST',
  ...pace,
  headers: { 'content-type': 'application/json', 'x-gitlab-token': token },
  requests: [{ setupRequest: (request) => ({ ...request, body: nextBody() }) }],
});
process.once('SIGTERM', () => run.stop());
const result = await run;
const accepted = result.statusCodeStats[202]?.count ?? 0;
if (result.errors > 0 || accepted !== result.requests.total)
  throw new Error('Not every webhook was answered with 202.');
console.log(JSON.stringify({ rate: accepted / result.duration, p99: result.latency.p99 }));
