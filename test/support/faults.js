// Plain JavaScript, since the benchmarks use it too.
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Makes matching requests fail.
 * @typedef {object} Fault
 * @property {string} [method]
 * @property {RegExp} path
 * @property {number | 'hang' | 'reset' | 'cut' | 'stall'} status An error status; or no answer at all, a dropped
 *   connection, or a body that ends or stalls half-way.
 * @property {Record<string, string>} [headers]
 * @property {number} [times] How many requests it still applies to. The default is all.
 * @property {boolean} [landed] The request has its effect, and the answer is an error all the same. A cut one always has.
 * @property {() => Promise<unknown>} [landsWhen] The request has its effect only when this resolves, after its failure.
 */

/** Gives a simulated GitLab the fields with which a test makes it misbehave. */
export function withFaults(gitlab) {
  const { respond, webhooks } = gitlab;
  /** @type {Fault[]} */
  gitlab.faults = [];
  gitlab.latencyMs = 0;
  /** Headers that a proxy takes out of every answer. */
  gitlab.strippedHeaders = [];
  /** While set, events are lost. */
  webhooks.dropping = false;
  /** Asked for each event: after how many milliseconds each copy of it arrives. None loses it. */
  webhooks.delays = () => [0];

  webhooks.dispatch = (deliver) =>
    webhooks.dropping ? [] : webhooks.delays().map((delay) => (delay > 0 ? sleep(delay).then(deliver) : deliver()));

  gitlab.respond = async (response, perform, request) => {
    const fault = takeFault(gitlab.faults, request);
    const lands = !fault || fault.landed || fault.status === 'cut' || fault.status === 'stall';
    const reply = lands ? perform() : { headers: {} };
    void fault?.landsWhen?.().then(perform);
    if (gitlab.latencyMs > 0) await sleep(gitlab.latencyMs);
    for (const name of gitlab.strippedHeaders) delete reply.headers[name];
    if (fault) fail(response, fault, reply);
    else respond(response, () => reply, request);
  };
  return gitlab;
}

/**
 * The same for a simulated chat. With a `status` of `hang`, `reset` or 504 the message arrives, and the sender does not
 * hear so. Other errors drop it. `requests` counts the dropped ones too.
 */
export function withChatFaults(chat) {
  Object.assign(chat, { requests: 0, status: 200, headers: {}, delayMs: 0 });
  chat.respond = (response, keep) => {
    const { status, headers, delayMs } = chat;
    chat.requests++;
    if (typeof status === 'string' || status < 300 || status === 504) keep();
    if (status === 'reset') response.destroy();
    else if (status !== 'hang') setTimeout(() => response.status(status).set(headers).send('ok'), delayMs);
  };
  return chat;
}

function takeFault(faults, { method, path }) {
  const fault = faults.find((each) => each.times !== 0 && (each.method ?? method) === method && each.path.test(path));
  if (fault?.times) fault.times--;
  return fault;
}

function fail(response, { status, headers }, reply) {
  if (typeof status === 'number') {
    const body = JSON.stringify({ message: `${status} Simulated fault` });
    response.writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...headers }).end(body);
  } else if (status === 'reset') response.destroy();
  else if (status !== 'hang') {
    const { bytes } = reply;
    response.writeHead(reply.status, { 'content-length': bytes.length + 1, ...reply.headers });
    response.write(bytes.subarray(0, Math.ceil(bytes.length / 2)), () => status === 'cut' && response.destroy());
  }
}
