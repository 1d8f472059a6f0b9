import { createApp } from '../../../dist/app.js';
import { readEnvironment } from '../../../dist/config/environment.js';
import { buildLabelScheme } from '../../../dist/config/label-scheme.js';
import { Analyzer } from '../../../dist/logs/analyzer.js';
import { serveInOneThread } from '../../../dist/server/serve-in-one-thread.js';
import { createLogger } from '../../../dist/telemetry/logger.js';
import { meanwhile, owners, time } from './virtual-time.js';

let analyzer;
const verdicts = new Map();

/** One analyzer for all, which scans each text once. A download runs on simulated time, so it is finished first. */
async function createAnalyzer(options) {
  analyzer ??= await Analyzer.create(options);
  async function classify(log, hints) {
    const chunks = [];
    for await (const chunk of log) chunks.push(chunk);
    const key = JSON.stringify(hints) + Buffer.concat(chunks);
    if (!verdicts.has(key)) {
      const scan = () =>
        analyzer.classify(
          (async function* () {
            yield* chunks;
          })(),
          hints,
        );
      verdicts.set(key, meanwhile(owners.run(undefined, scan)));
    }
    return structuredClone(await verdicts.get(key));
  }
  return { classify, close: async () => {} };
}

/** What `rca-bot serve` starts, as one simulated process. */
export class Replica {
  frozenUntil = 0;
  doomed = false;
  dead = false;
  sockets = [];

  constructor(name, weather, hasPeer) {
    Object.assign(this, { name, weather, hasPeer });
  }

  start(env, config) {
    return owners.run(this, async () => {
      this.app = await createApp({
        environment: readEnvironment(env),
        config,
        scheme: buildLabelScheme(config.labels),
        createAnalyzer,
        log: createLogger([], { write: (line) => this.weather.trace(line.trim()) }),
      });
      this.#countRefusals(this.app.context.store);
      this.server = await serveInOneThread(this.app);
      this.url = this.server.url;
    });
  }

  /** It is killed as soon as it next waits. */
  doom() {
    this.doomed = true;
  }

  freeze(ms) {
    this.frozenUntil = time.elapsed + ms;
  }

  /** As `kill -9`: no timer fires and no answer arrives any more, so no task gets to tidy up. */
  kill() {
    this.dead = true;
    for (const socket of this.sockets)
      socket
        .removeAllListeners()
        .on('error', () => {})
        .destroy();
    // Only to free the port and the file. Neither waits for the tasks.
    owners.run(this, () => this.server.close());
    if (this.sockets.length === 0) return this.app.context.store.close();
  }

  /** These two faults have struck only if the bot has run into them. */
  #countRefusals({ noteBudget, queue }) {
    const [take, extend] = [noteBudget.take.bind(noteBudget), queue.extend.bind(queue)];
    const lost = new WeakSet();
    noteBudget.take = async () => {
      const spentUntil = await take();
      if (spentUntil !== null) this.weather.count('note budget spent');
      return spentUntil;
    };
    queue.extend = async (lease) => {
      const held = await extend(lease);
      if (!held && !lost.has(lease) && lost.add(lease)) this.weather.count('lease lost');
      return held;
    };
  }
}
