import { setTimeout as sleep } from 'node:timers/promises';
import { type App, type AppOptions, createApp } from '../app.js';
import { readEnvironment } from '../config/environment.js';
import { buildLabelScheme } from '../config/label-scheme.js';
import { type Config, configSchema } from '../config/schema.js';
import { ensureHooks } from '../features/setup/setup.js';
import { missingLabels } from '../gitlab/installation.js';
import { withoutMarker } from '../markdown/marker.js';
import { TASK_KINDS } from '../model/task.js';
import type { Instant } from '../model/time.js';
import type { Listener } from '../server/listen.js';
import { queueScheduledWork } from '../server/schedules.js';
import { serveInOneThread } from '../server/serve-in-one-thread.js';
import type { SimIssue, SimPipeline, SimProject, SimUser } from '../simulator/records.js';
import { SimulatedGitLab, type SimulatorOptions } from '../simulator/simulated-gitlab.js';
import type { IssueFields } from '../simulator/tracker.js';
import { createLogger } from '../telemetry/logger.js';

const TOKEN = 'simulated-access-token';
const SECRET = 'simulated-webhook-secret';

export interface BotOptions extends Pick<AppOptions, 'createAnalyzer'> {
  config?: Config;
  /** Variables that differ from `Stage.env`. Without `RCA_DATA_DIR` or `DATABASE_URL`, the database is new and in memory. */
  env?: NodeJS.ProcessEnv;
}

/** A simulated GitLab with a small team, the real bot, and a clock that both share. */
export class Stage {
  readonly tracker: SimProject;
  readonly project: SimProject;
  readonly bot: SimUser;
  /** Opens the incidents. */
  readonly automation: SimUser;
  readonly oncall: SimUser;
  /** What the bot has logged, as JSON lines. */
  readonly logged: string[] = [];
  #running: { app: App; server: Listener } | null = null;

  private constructor(
    readonly gitlab: SimulatedGitLab,
    readonly clock: { now: Instant },
  ) {
    this.tracker = gitlab.addProject('acme/incidents');
    this.project = gitlab.addProject('acme/app');
    this.bot = gitlab.addUser('rca-bot', { bot: true, token: TOKEN });
    this.automation = gitlab.addUser('pipeline-watcher', { bot: true });
    this.oncall = gitlab.addUser('oncall');
  }

  /** Time stands still at `startAt` until it is advanced. */
  static async create(startAt: Instant, options: Omit<SimulatorOptions, 'now'> = {}): Promise<Stage> {
    const clock = { now: startAt };
    return new Stage(await SimulatedGitLab.start({ ...options, now: () => clock.now }), clock);
  }

  get env(): NodeJS.ProcessEnv {
    return {
      GITLAB_URL: this.gitlab.url,
      GITLAB_TOKEN: TOKEN,
      GITLAB_WEBHOOK_SECRET: SECRET,
      RCA_PROJECT: this.tracker.path,
      RCA_WATCH: this.project.path,
      PORT: '0',
    };
  }

  get running(): { app: App; server: Listener } {
    if (!this.#running) throw new Error('The bot is not running.');
    return this.#running;
  }

  /** Starts the server, and sets the projects up as `rca-bot setup --url` would. */
  async startBot({ config = configSchema.parse({}), env, createAnalyzer }: BotOptions = {}): Promise<void> {
    await this.stopBot();
    const environment = readEnvironment({ ...this.env, ...env });
    const app = await createApp({
      environment,
      config,
      createAnalyzer,
      scheme: buildLabelScheme(config.labels),
      inMemory: !env?.RCA_DATA_DIR && !env?.DATABASE_URL,
      now: () => this.clock.now,
      // The clock stands still, so no fault passes while the bot waits.
      retryDelayMs: 0,
      log: createLogger([], { write: (line) => this.logged.push(line) }),
    });
    const server = await serveInOneThread(app);
    this.#running = { app, server };
    const existing = this.tracker.labels.map(({ name }) => name);
    this.tracker.labels.push(...missingLabels(existing, app.context.scheme));
    if (environment.webhookSecret) await ensureHooks(app.context, `${server.url}/webhook`, environment.webhookSecret);
    await this.settle();
  }

  async stopBot(): Promise<void> {
    const running = this.#running;
    this.#running = null;
    await this.gitlab.webhooks.delivered();
    await running?.server.close();
    await running?.app.close();
  }

  /** Opens an incident for the pipeline, as a team's automation would. */
  openIncident(pipeline: SimPipeline, fields: IssueFields = {}): SimIssue {
    const failed = pipeline.jobs.filter((job) => job.status === 'failed' && !job.allowFailure);
    const names = failed.map((job) => job.name).join(', ');
    return this.gitlab.tracker.open(this.tracker, this.automation, {
      type: 'incident',
      title: `\`${pipeline.project.path}\` broken \`${pipeline.ref}\` with ${names}`.slice(0, 255),
      description: `## Pipeline [#${pipeline.id}](${pipeline.url}) failed\n\n${failed.map((job) => `- [job ${job.id}](${job.url})`).join('\n')}`,
      labels: ['master:broken'],
      ...fields,
    });
  }

  /** What the bot has posted on the issue for all its readers, oldest first and without the markers. */
  said(issue: SimIssue): string[] {
    const notes = issue.discussions.flatMap((discussion) => discussion.notes);
    return notes.filter((note) => note.author === this.bot && !note.internal).map((note) => withoutMarker(note.body));
  }

  /** Waits until the webhooks are delivered and the bot has done all that it can do now. */
  async settle(): Promise<void> {
    const { worker, context } = this.running.app;
    const hasWork = (): Promise<boolean> => context.store.queue.hasReady({ by: this.clock.now, kinds: TASK_KINDS });
    const busy = (): boolean => worker.busy || this.gitlab.webhooks.busy;
    worker.wake();
    while (busy() || (await hasWork()) || busy()) await sleep(2);
  }

  async advance(ms: number): Promise<void> {
    await this.settle();
    this.clock.now += ms;
    await this.settle();
  }

  /** Does what the schedule does every ten minutes. */
  async sweep(): Promise<void> {
    await queueScheduledWork(this.running.app.context);
    await this.settle();
  }

  async close(): Promise<void> {
    await this.stopBot();
    await this.gitlab.close();
  }
}
