// Sends a webhook every 20 ms until SIGTERM, and prints the slowest answer's milliseconds. autocannon would send each
// second's share in one burst, and miss a stall between two.
import { once } from 'node:events';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { incidentEvent } from './incident-event.js';

const { url, token, projectId, iid } = JSON.parse(process.argv[2]);
const headers = { 'content-type': 'application/json', 'x-gitlab-token': token };

async function send() {
  const started = performance.now();
  const sent = request(`${url}/webhook`, { method: 'POST', headers }).end(incidentEvent(projectId, iid));
  const [response] = await once(sent, 'response');
  if (response.resume().statusCode !== 202) throw new Error(`A webhook was answered with ${response.statusCode}.`);
  return performance.now() - started;
}

let stopped = false;
process.once('SIGTERM', () => {
  stopped = true;
});
// The first one times this process's own start.
await send();
const times = [];
while (!stopped) {
  times.push(send());
  await sleep(20);
}
console.log(Math.round(Math.max(...(await Promise.all(times)))));
