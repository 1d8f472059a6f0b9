// In a process of its own, so that the simulator's work does not count as latency.
import autocannon from 'autocannon';

const { url, token, projectId, firstIid, incidents, pace } = JSON.parse(process.argv[2]);
const description = 'A line of the description.\n'.repeat(100);
let sent = 0;
const nextBody = () =>
  JSON.stringify({
    object_kind: 'issue',
    project: { id: projectId },
    object_attributes: { iid: firstIid + (sent++ % incidents), type: 'Incident', action: 'update', description },
  });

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
console.log(JSON.stringify({ rate: accepted / result.duration, p99: result.latency.p99, slowest: result.latency.max }));
