import { parseHTML } from 'linkedom';
import { buildLabelScheme } from '../../src/config/label-scheme.js';
import { configSchema } from '../../src/config/schema.js';
import { renderPage } from '../../src/dashboard/render-page.js';
import { knownIssueId } from '../../src/history/clusters/clusterer.js';
import { NO_END } from '../../src/history/red-hours.js';
import { currentClusterer } from '../../src/history/sources.js';
import { loadTemplates } from '../../src/markdown/templates.js';
import { HOUR, MINUTE } from '../../src/model/time.js';
import { storeAt } from './databases.js';

export const NOW = Date.parse('2026-12-16T12:00:00Z');
export const GITLAB = 'https://gitlab.example.com';
const PROJECTS = ['acme/app', 'acme/shop', 'acme/docs'];
const TRACKER = 99;

const projectOf = (path) => ({ projectId: PROJECTS.indexOf(path) + 1, projectPath: path });
const textOf = (node) => node.textContent.replace(/\s+/g, ' ').trim();

/** Somebody who may read these of the projects, and the incidents. */
export function viewerOf(paths, { code = true, ...fields } = {}) {
  const projects = paths.map((path) => ({
    id: projectOf(path).projectId,
    url: `${GITLAB}/${path}`,
    code,
    issues: true,
  }));
  return { username: 'ada', projects, tracker: `${GITLAB}/acme/incidents`, readsAll: false, ...fields };
}

/** A history that a test writes straight into the database, and the dashboard's pages of it. */
export async function writtenHistory(env, settings = {}) {
  const store = await storeAt(env, () => NOW);
  const config = configSchema.parse(settings);
  const sources = {
    store,
    config,
    scheme: buildLabelScheme(config.labels),
    templates: loadTemplates(null),
    now: () => NOW,
  };
  let lastId = 100;

  /** Each failure has a job of its own, unless it gives a `jobId`. */
  async function pipeline(failures, { project = 'acme/app', at = NOW - HOUR, iid = null } = {}) {
    const id = ++lastId;
    const record = {
      ...{ ...projectOf(project), projectUrl: `${GITLAB}/${project}`, id, branch: 'main', onDefaultBranch: !iid },
      ...{ createdAt: at, finishedAt: at + 10 * MINUTE, updatedAt: at, mergeRequest: iid && { iid } },
      ref: iid ? `refs/merge-requests/${iid}/merge` : 'main',
    };
    const stored = failures.map((given, index) => {
      const { reason, test, job = `job${index}`, minutes = 1, category = 'script', jobPassed = false } = given;
      return {
        ...{ origin: test ? 'report' : 'job', testId: test ?? job, reason },
        ...{ file: given.file ?? null, owners: given.owners ?? null },
        job: { id: given.jobId ?? id * 100 + index, name: job, failed: !jobPassed, seconds: minutes * 60 },
        log: jobPassed ? null : { category, reason: given.logged ?? reason, ownReason: given.logged ?? reason },
        inPipeline: { blocked: !given.passedOnRetry && !jobPassed },
      };
    });
    await store.pipelines.save(record, { failures: stored, runs: [] }, await currentClusterer(sources));
    return { id, url: `${record.projectUrl}/-/pipelines/${id}`, jobUrl: `${record.projectUrl}/-/jobs/${id * 100}` };
  }

  /** Without `minutes`, it still fails. */
  async function broke({ project = 'acme/app', since = NOW - 3 * HOUR, minutes, pipelineId = ++lastId, ...fields }) {
    const fixedAt = minutes ? since + minutes * MINUTE : null;
    const record = {
      ...{ ...projectOf(project), breakId: `${pipelineId}-abcdef`, branch: 'main', pipelineId, since, fixedAt },
      ...{ pipelineUrl: `${GITLAB}/${project}/-/pipelines/${pipelineId}`, lastFailedAt: since },
      ...{ endsAt: fixedAt ?? NO_END, fixPipelineId: null, fixedBy: fixedAt && 'change', transientCause: null },
      ...{ job: 'rspec', test: null, file: null, category: 'script', line: null, more: 0 },
      failedIn: String(projectOf(project).projectId),
      ...fields,
    };
    const began = { id: pipelineId, createdAt: since, triggered: {} };
    const span = { pipeline: began, job: record.job, from: since, until: fixedAt, endsAt: record.endsAt };
    await store.redSpans.replace({ projectId: record.projectId, ref: 'main' }, [began], [span]);
    await store.breaks.replace(record.projectId, 'main', [pipelineId], [record]);
    return record;
  }

  async function incident(breaks, { owners = null, checkGap = null, followUps = [], ...fields } = {}) {
    const iid = ++lastId;
    const createdAt = fields.createdAt ?? breaks[0].since + MINUTE;
    const ref = { projectId: TRACKER, iid };
    const record = {
      ...{ iid, title: 'main is broken', url: `${GITLAB}/acme/incidents/-/issues/${iid}`, createdAt, closedAt: null },
      ...{ confidential: false, excused: false, assignees: [], cause: null, labelledAt: null, labelledByPerson: true },
      ...{
        guess: null,
        guessSeen: true,
        brokenProjectId: breaks[0]?.projectId ?? null,
        branch: breaks[0]?.branch ?? null,
      },
      ...fields,
    };
    await store.incidents.save(TRACKER, record, []);
    const told = breaks.map(
      ({ projectId, pipelineUrl, lastFailedAt, endsAt, category, line, more, failedIn, ...facts }, position) => ({
        ...{ ...facts, iid, openedAt: createdAt, position, brokenProjectId: projectId, owners, checkGap },
      }),
    );
    await store.incidentBreaks.save(ref, told);
    const linked = followUps.map((followUp, index) => ({
      ...{ incidentIid: iid, kind: 'issue', projectPath: 'acme/app', iid: iid * 10 + index, owner: null },
      ...{ url: `${GITLAB}/acme/app/-/issues/${iid * 10 + index}`, state: 'open', audience: 'tracker' },
      ...{ linkedAt: createdAt, closedAt: null, ...followUp },
    }));
    await store.followUps.save(ref, linked);
    return record;
  }

  async function link(rule, issueUrl) {
    await store.knownIssues.save({ id: knownIssueId(rule), rule, issueUrl });
    await store.pipelines.recluster(await currentClusterer(sources), 1000);
  }

  async function open(address, viewer = undefined) {
    const { pathname, searchParams } = new URL(address, 'http://example.com/');
    const name = pathname.slice(1) || 'overview';
    const { status, html } = await renderPage({ ...sources, viewer }, name, Object.fromEntries(searchParams));
    const { document } = parseHTML(html);
    const all = (selector) => [...document.querySelectorAll(selector)];
    return {
      ...{ status, html, all },
      text: (selector = '#content') => all(selector).map(textOf).join(' | '),
      rows: (selector = '#rows') => all(`${selector} tbody tr`).map((row) => [...row.children].map(textOf)),
      href: (words) =>
        all('#content a')
          .find((each) => textOf(each).includes(words))
          ?.getAttribute('href'),
    };
  }

  return { sources, store, pipeline, broke, incident, link, open };
}
