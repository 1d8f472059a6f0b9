import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { MINUTE, SECOND } from '../../../dist/model/time.js';
import { newPostgresDatabase } from './postgres.js';
import { Replica } from './replica.js';
import { outside, quiet, tick, time } from './virtual-time.js';

/** How late the bot's timers may come. A busy worker must still renew its lease of ten seconds. */
const SLACK = { busy: 4 * SECOND, idle: 30 * SECOND };

function newSqliteDatabase() {
  const RCA_DATA_DIR = mkdtempSync(path.join(tmpdir(), 'rca-soak-'));
  return { env: { RCA_DATA_DIR }, drop: () => rmSync(RCA_DATA_DIR, { recursive: true }) };
}

/** One `serve` on SQLite or two on PostgreSQL, each started again when it has been killed. */
export class Site {
  #started = 0;

  constructor({ postgres, env, config, network, weather }) {
    Object.assign(this, { postgres, env, config, network, weather, replicas: network.replicas });
  }

  /** On an empty database. */
  async open() {
    this.database = await (this.postgres ? newPostgresDatabase(this.postgres) : newSqliteDatabase());
    for (let index = 0; index < (this.postgres ? 2 : 1); index++) await this.#start(index);
  }

  async close() {
    await quiet();
    for (const replica of this.replicas.splice(0)) await replica.kill();
    await this.database.drop();
  }

  /** Lets so much time pass, or less if `isDone` says so while the bot is idle. */
  async run(ms, isDone = () => false) {
    let over = false;
    const timer = outside(ms, () => {
      over = true;
    });
    await quiet();
    while (!over) {
      const busy = this.replicas.some(({ app }) => app.worker.busy);
      if (!busy && isDone()) break;
      await tick(busy ? SLACK.busy : SLACK.idle);
      for (const [index, replica] of this.replicas.entries()) {
        if (!replica.doomed) continue;
        this.weather.count('killed and restarted');
        await replica.kill();
        await this.#start(index);
      }
    }
    clearTimeout(timer);
  }

  /** Everybody's clock, as after a sleep of the machine. */
  jump(ms) {
    this.#beforeJump();
    time.epoch += ms;
  }

  /** The bot's clock alone. */
  setClockWrongBy(minutes) {
    if (time.skew === minutes * MINUTE) return;
    this.#beforeJump();
    time.skew = minutes * MINUTE;
  }

  /** The minute for which the bot waits for a write in doubt is on its clock, and a jump cuts it short. */
  #beforeJump() {
    this.network.flush();
    this.weather.count('clock jumped');
  }

  async #start(index) {
    this.replicas[index] = new Replica(`serve-${++this.#started}`, this.weather, Boolean(this.postgres));
    await this.replicas[index].start({ ...this.env, ...this.database.env }, this.config);
    await quiet();
  }
}
