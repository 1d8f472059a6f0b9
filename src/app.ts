import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { type Environment, secretsOf } from './config/environment.js';
import type { LoadedConfig } from './config/load-config.js';
import { checkTemplates } from './features/check-templates.js';
import type { Context } from './features/context.js';
import { runTask } from './features/run-task.js';
import { openStore } from './features/store.js';
import { connectGitLab } from './gitlab/gitlab.js';
import { mayQuoteDebugLogs } from './gitlab/readers.js';
import { Scope } from './gitlab/scope.js';
import { Analyzer } from './logs/analyzer.js';
import { compileMasks } from './logs/masks.js';
import { loadTemplates } from './markdown/templates.js';
import type { Clock } from './model/time.js';
import { LogReader } from './pipelines/log-reader.js';
import { RecentReads } from './pipelines/recent-reads.js';
import { Announcements } from './publish/announcements.js';
import { Chat } from './publish/chat.js';
import { Intents } from './publish/intents.js';
import { RetryProgress } from './publish/retry-progress.js';
import { Writer } from './publish/writer.js';
import { Worker } from './queue/worker.js';
import { loadRules } from './rules/load-rules.js';
import type { Category } from './rules/rule.js';
import { StoredBotMemory } from './store/bot-memory.js';
import { openUnchanged } from './store/inspect.js';
import { Counters } from './telemetry/counters.js';
import { createLogger, type Logger } from './telemetry/logger.js';

/** Raise it with any change to how logs, breaks or suspects are judged, so that open incidents are judged again. */
const JUDGEMENT = 11;

export interface AppOptions extends Pick<LoadedConfig, 'config' | 'scheme'> {
  environment: Environment;
  /** Report the writes instead of making them. Implies `inMemory`. */
  dryRun?: boolean;
  /** Leave the database alone. */
  inMemory?: boolean;
  /** With `inMemory`: read from the database who the bot was, as a dry run does. */
  knowsFormerBots?: boolean;
  /** False records no failures, whatever the configuration says. */
  history?: boolean;
  /** Told of every write. The default is the log. */
  report?: (text: string) => void;
  callsPerMinute?: number;
  /** The pause before a failed read is tried again. */
  retryDelayMs?: number;
  log?: Logger;
  now?: Clock;
  createAnalyzer?: typeof Analyzer.create;
}

export interface App {
  environment: Environment;
  context: Context;
  chat: Chat;
  worker: Worker;
  counters: Counters;
  /** Ends the calls to GitLab that are under way. */
  abort(): void;
  close(): Promise<void>;
}

/** Puts the services together. Nothing is asked of GitLab yet, so the bot can start while it is down. */
export async function createApp(options: AppOptions): Promise<App> {
  const { environment, scheme, dryRun = false, now = Date.now, createAnalyzer = Analyzer.create } = options;
  const keepsHistory = options.config.history.enabled && !dryRun && options.history !== false;
  const config = { ...options.config, history: { ...options.config.history, enabled: keepsHistory } };
  const secrets = secretsOf(environment);
  const log = options.log ?? createLogger(secrets);

  const templates = loadTemplates(config.templates);
  if (config.templates) checkTemplates(templates, scheme);

  const analyzer = await createAnalyzer({ rules: config.rules, secrets });
  const { dataDir, databaseUrl, notesPerMinute } = environment;
  const location = dryRun || options.inMemory ? { dataDir: null } : { dataDir, databaseUrl };
  const store = await openStore({ ...location, notesPerMinute, now }).catch(async (error) => {
    await analyzer.close();
    throw error;
  });

  // A database that cannot be opened is for `doctor` to report, and stops no dry run.
  const untouched = dryRun || options.knowsFormerBots ? await openUnchanged(environment).catch(() => null) : null;

  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  const counters = new Counters();
  const { formerBots, otherBots } = config;
  const gitlab = connectGitLab(environment.gitlab, {
    formerBots,
    otherBots,
    memory: untouched ? new StoredBotMemory(untouched, true) : store.botMemory,
    callsPerMinute: options.callsPerMinute,
    retryDelayMs: options.retryDelayMs,
    counters,
    signal: shutdown.signal,
  });

  const report = options.report ?? ((text: string): void => log.info(text));
  const settings = [environment.gitlab.url, environment.project, environment.watch, config, [...templates.files]];
  const categories = await loadRules(config.rules);
  const rulesVersion = digest(categories.map(digestOfCategory));
  const version = digest([JUDGEMENT, rulesVersion, config.history.masks]).slice(0, 12);
  const scope = new Scope(gitlab, environment, now);
  const hasSignIn = environment.signIn !== null;
  const intents = new Intents(store.checkpoints, now);
  const chat = new Chat(environment, config.chat, { intents, problems: store.problems, log, now });
  const context: Context = {
    hasSignIn,
    config,
    scheme,
    templates,
    version,
    categories,
    fingerprint: digest([settings, version]),
    gitlab,
    reads: new RecentReads(gitlab, store.checkpoints, now),
    scope,
    logs: new LogReader(gitlab.ci, analyzer, {
      readings: store.logReadings,
      rulesVersion: digest([JUDGEMENT, rulesVersion]),
      mask: compileMasks(config.history.masks),
      redact: gitlab.redact,
      mayQuoteDebugLogs: (project) => mayQuoteDebugLogs({ gitlab, scope, config, hasSignIn }, project),
    }),
    store,
    writer: new Writer({
      gitlab,
      chat,
      noteBudget: store.noteBudget,
      intents,
      checkpoints: store.checkpoints,
      retries: new RetryProgress(store.checkpoints),
      announcements: new Announcements(store.checkpoints),
      dryRun,
      report,
      log,
    }),
    log,
    now,
  };
  return {
    environment,
    context,
    chat,
    worker: new Worker(context, (task) => runTask(context, task), counters),
    counters,
    abort: () => shutdown.abort(),
    async close(): Promise<void> {
      shutdown.abort();
      await analyzer.close();
      await untouched?.destroy();
      await store.close();
    },
  };
}

function digest(data: unknown): string {
  return createHash('sha256').update(JSON.stringify(data)).digest('hex');
}

/** Most categories are the built-in ones, which a process loads once. */
const categoryDigests = new WeakMap<Category, string>();

function digestOfCategory(category: Category): string {
  const known = categoryDigests.get(category) ?? digest(category);
  categoryDigests.set(category, known);
  return known;
}
