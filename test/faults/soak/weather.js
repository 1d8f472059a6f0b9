import { appendFileSync } from 'node:fs';
import { MINUTE, SECOND } from '../../../dist/model/time.js';
import { owners, time } from './virtual-time.js';

/** The share of calls that fail in a storm. A read is tried three times, and 1 in 20 fails for good. */
const DENSITY = { read: 0.8, thirdRead: 0.08, write: 0.6, chat: 0.7 };
const SERVER_ERRORS = [500, 502, 503];
const rateLimit = (seconds) => ({ status: 429, headers: { 'retry-after': String(seconds) } });

/** Chooses the faults, and counts each one at the moment when it strikes. */
export class Weather {
  stormy = false;
  /** The project that answers 500 to everything, in the calm too. */
  sick = null;
  #afterRetry = false;
  /** How often each read has failed running. */
  #failures = new Map();

  constructor(random, tally, traceFile) {
    Object.assign(this, { random, tally, traceFile });
  }

  trace(line) {
    if (!this.traceFile) return;
    appendFileSync(this.traceFile, `${new Date(time.now).toISOString()} ${owners.getStore()?.name ?? '-'} ${line}\n`);
  }

  count(kind) {
    this.tally[kind] = (this.tally[kind] ?? 0) + 1;
    this.trace(`FAULT ${kind}`);
  }

  strikes(kind, probability) {
    const struck = this.stormy && this.random.chance(probability);
    if (struck) this.count(kind);
    return struck;
  }

  faultFor(call, replica) {
    const fault = this.#choose(call, replica);
    if (fault?.kind) this.count(fault.kind);
    if (fault) this.trace(`  on ${call.method} ${call.path}`);
    if (call.path.endsWith('/retry') && !fault) this.#afterRetry = true;
    return fault;
  }

  #choose({ method, path }, replica) {
    const { random, sick } = this;
    if (sick && [String(sick.id), encodeURIComponent(sick.path)].includes(path.split(/[/?]/)[2]))
      return { kind: 'one project answers 500', status: 500 };
    if (!this.stormy) return null;

    const writes = method !== 'GET';
    if (writes && this.#afterRetry && path.endsWith('/notes')) {
      this.#afterRetry = false;
      const kind = 'fault between a retry and its note';
      return random.pick([
        { kind, status: 500 },
        { kind, ...rateLimit(600) },
        { kind, how: 'hang', strike: () => replica.doom() },
      ]);
    }
    // The site counts these when they take effect.
    if (random.chance(writes ? 0.03 : 0.0002))
      return { landed: random.chance(0.7), how: 'hang', strike: () => replica.doom() };
    if (replica.hasPeer && random.chance(writes ? 0.02 : 0.001))
      return { landed: true, strike: () => replica.freeze(this.#aWhile()) };
    if (random.chance(writes ? 0.01 : 0.0002)) return { kind: '429 with Retry-After: 600', ...rateLimit(600) };
    if (writes) return random.chance(DENSITY.write) ? this.#onWrite() : null;
    const failures = this.#failures.get(path) ?? 0;
    const fails = random.chance(failures < 2 ? DENSITY.read : DENSITY.thirdRead);
    this.#failures.set(path, fails ? (failures + 1) % 3 : 0);
    return fails ? this.#onRead(path) : null;
  }

  #onRead(path) {
    const { random } = this;
    if (/\/issues\/\d+$/.test(path) && random.chance(0.1)) return { kind: 'passing 404 for an incident', status: 404 };
    const isDownload = /\/(trace|test_report)$/.test(path);
    const what = isDownload ? 'download' : 'read';
    // Each costs half a minute, in which nothing else could strike that task.
    if (random.chance(isDownload ? 0.2 : 0.005))
      return { kind: `${what} hung`, ...random.pick([{ how: 'hang' }, { how: 'stall', landed: true }]) };
    if (random.chance(0.05)) return { kind: '429 for a second', ...rateLimit(1) };
    return random.pick([
      { kind: `${what} cut`, how: 'cut', landed: true },
      { kind: `${what} cut`, how: 'reset' },
      { kind: 'read answered 5xx', status: random.pick(SERVER_ERRORS) },
      { kind: 'read answered 5xx', status: random.pick(SERVER_ERRORS) },
    ]);
  }

  #onWrite() {
    const { random } = this;
    const failure = random.pick([{ status: random.pick(SERVER_ERRORS) }, { how: 'reset' }, { how: 'hang' }]);
    return random.pick([
      { kind: '429 for a second', ...rateLimit(1) },
      { kind: 'write failed', ...failure },
      { kind: 'write landed, answer lost', landed: true, ...failure },
      { kind: 'write landed, answer lost', landed: true, how: random.pick(['cut', 'stall']) },
      { kind: 'write failed, landed later', late: true, ...failure },
    ]);
  }

  chatFault() {
    const { random } = this;
    if (!this.stormy || !random.chance(DENSITY.chat)) return null;
    const landed = random.chance(0.5);
    const fault = random.pick([
      { kind: 'chat refused', status: random.pick([...SERVER_ERRORS, 404]) },
      { kind: 'chat refused', ...rateLimit(random.pick([1, 300])) },
      { kind: 'chat refused', how: 'ECONNREFUSED' },
      {
        kind: 'chat gave no answer',
        landed,
        ...random.pick([{ how: 'hang' }, { how: 'ECONNRESET' }, { status: 504 }]),
      },
      { kind: 'chat gave no answer', landed, how: 'hang' },
      { kind: 'chat answered slowly', landed: true, slow: true },
      { kind: 'killed while telling chat', landed, how: 'hang', crash: true },
    ]);
    this.count(fault.kind);
    return fault;
  }

  /** After how long each copy of a webhook arrives. */
  webhookDelays() {
    if (this.strikes('webhook lost', 0.2)) return [];
    if (this.strikes('webhook doubled', 0.2)) return [10, this.#aWhile()];
    return this.strikes('webhook late', 0.2) ? [this.#aWhile()] : [10];
  }

  #aWhile() {
    return this.random.between(15 * SECOND, 2 * MINUTE);
  }
}
