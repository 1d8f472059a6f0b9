import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { configSchema } from '../../src/config/schema.js';
import { FAILING_SPEC } from '../../src/demo/sample-logs.js';
import { Stage } from '../../src/demo/stage.js';
import { readMarker } from '../../src/markdown/marker.js';
import { withFaults } from './faults.js';
import { newPostgresDatabase } from './postgres.js';
import { sharedAnalyzer } from './shared-analyzer.js';

export const TUESDAY = Date.parse('2026-12-15T09:00:00Z');
/** For counting calls and writes, which ingestion adds to. */
export const NO_HISTORY = { history: { enabled: false } };
export const RCA = 'master_broken::rca::';

export function scratchDir() {
  const dir = mkdtempSync(path.join(tmpdir(), 'rca-bot-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** A simulated GitLab on which the bot has not started yet. */
export async function emptyStage({ at = TUESDAY, ...options } = {}) {
  const stage = await Stage.create(at, options);
  withFaults(stage.gitlab);
  onTestFinished(() => stage.close());
  return stage;
}

/** Starts the bot, or restarts it with an empty database. The summary is off unless the settings have it. */
export async function startBot(stage, settings = {}, env = {}) {
  const config = configSchema.parse({ summary: { enabled: false }, ...settings });
  const onPostgres = process.env.TEST_SCENARIOS_ON === 'postgres' && !env.RCA_DATA_DIR && !env.DATABASE_URL;
  const database = onPostgres ? { DATABASE_URL: await newPostgresDatabase() } : {};
  return stage.startBot({ config, env: { ...env, ...database }, createAnalyzer: sharedAnalyzer });
}

export async function runningStage(settings = {}, env = {}) {
  const stage = await emptyStage();
  await startBot(stage, settings, env);
  return stage;
}

export function breakMain(stage, fields = {}, jobs = [{ name: 'rspec', log: FAILING_SPEC }]) {
  return stage.openIncident(stage.gitlab.pipelines.run(stage.project, jobs), fields);
}

export async function incidentWithThread(stage, fields = {}, jobs = undefined) {
  const incident = breakMain(stage, fields, jobs);
  await stage.settle();
  return incident;
}

export const threadOf = (stage, incident) => stage.said(incident)[0];
export const repliesOn = (stage, incident) => stage.said(incident).slice(1);
export const internalNotesOn = (incident) =>
  incident.discussions.flatMap(({ notes }) => notes).filter(({ internal, body }) => internal && readMarker(body));
export const markerOf = (incident) => readMarker(discussionOf(incident).notes[0].body).data;
export const discussionOf = (incident) =>
  incident.discussions.find(({ notes: [{ internal, body }] }) => !internal && readMarker(body));
export const guessIn = (text) => /^\/label ~"(.+)"$/m.exec(text)?.[1];
export const mentionsIn = (text) => text.replace(/`[^`\n]*`/g, '').match(/@[\w./-]+/g) ?? [];

export function writesTo(stage) {
  return stage.gitlab.requests.filter(({ method, path }) => method !== 'GET' && path.includes('/issues'));
}
