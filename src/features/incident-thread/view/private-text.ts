import { symptomsIn } from '../../../diagnosis/analysis.js';
import { changesIn, untitled } from '../../../diagnosis/judge/withheld.js';
import { holdsTextOf, incidentMarkerOn, withheldMarker } from '../../../incidents/incident-marker.js';
import { parseThreadRecord } from '../../../incidents/marker/stored-thread.js';
import { readMarker, withMarker } from '../../../markdown/marker.js';
import type { Templates } from '../../../markdown/templates.js';
import type { IssueRef } from '../../../model/incident.js';
import type { Hidden } from '../../../model/pipeline.js';
import type { ThreadAction } from '../../../publish/thread.js';
import type { NamedJob } from '../decide/retry-plan.js';
import type { Situation } from '../decide/situation.js';
import type { Details } from '../decide/step.js';
import { withLinksOnly } from './bisection-view.js';
import type { RevertEvidence } from './revert-request.js';

/** The replies that can name a change, with its title. */
const NAMING_CHANGES = ['revert', 'answer', 'recovery'];
const ANALYSES = ['thread', 'internal-note'];
const NAMED_JOB_LINKS = /`\]\([^()\s]+\/-\/jobs\//g;

type HiddenProject = { path: string; hidden: Hidden };

/** What the readers of a decision's replies and reverts may be told. */
export interface StepAudience {
  /** By the id of the revert's project. */
  reverts: ReadonlyMap<number, RevertEvidence>;
  /** The projects whose jobs a reply may name. */
  quotable: number[];
}

/** A reply's details, without what some of the thread's readers may not see. */
export function readable(details: Details, linksOnly: boolean, quotable: number[]): Details {
  const { change, candidates, carries, retry, bisection } = details;
  const shown = (jobs: NamedJob[]): NamedJob[] =>
    jobs.map((job) => (quotable.includes(job.project.id) ? job : { ...job, name: null }));
  const held = retry?.held.map((each) => ({ ...each, jobs: shown(each.jobs), because: shown(each.because) })) ?? [];
  return {
    ...details,
    retry: retry && { ...retry, starts: shown(retry.starts), held },
    ...(linksOnly && {
      change: untitled(change),
      candidates: candidates?.map(untitled),
      carries: carries?.map(untitled),
      refusal: null,
      bisection: bisection && withLinksOnly(bisection),
    }),
  };
}

/** Once an incident has more readers than its sources, what was written for fewer is taken out. The thread sees to itself. */
export function takeOutPrivateText(
  ref: IssueRef,
  { issue, ourNotes, shown, identity }: Situation,
  templates: Templates,
): ThreadAction[] {
  const hidden = shown.hidden.filter((each) => each.hidden !== 'unknown');
  if (hidden.length === 0) return [];
  const text = templates.render('withheld', {});

  const replies = ourNotes
    .filter(({ author, body }) => author.id === identity.id && replyQuotes(body, hidden))
    .map(({ discussionId, id, body }): ThreadAction => {
      const withoutText = body.slice(0, body.indexOf('\n') + 1) + text;
      return { type: 'edit-note', issue: ref, note: { discussionId, noteId: id }, body: withoutText };
    });

  const marker = incidentMarkerOn(issue, identity);
  const quoted = hidden.filter(
    (each) => marker && each.hidden === 'logs' && holdsTextOf(each, marker, issue.description),
  );
  if (!marker || quoted.length === 0) return replies;
  const title = templates.renderTitle('withheld-title', { projects: quoted.map(({ path }) => path) });
  const description = withMarker('incident', withheldMarker(marker), text);
  return [...replies, { type: 'edit-issue', issue: ref, change: { title, description } }];
}

/** The addresses of former tokens' notes that hold text which must now be withheld. The bot cannot edit those. */
export function notesToDelete({ issue, ourNotes, analysis, shown, identity }: Situation): string[] {
  const fromInternal = analysis.gaps.flatMap((gap) =>
    gap.kind === 'less_visible' ? { path: gap.project, hidden: gap.hidden } : [],
  );
  return ourNotes.flatMap(({ id, author, internal, body }) => {
    const hidden = (internal ? fromInternal : shown.hidden).filter((each) => each.hidden !== 'unknown');
    const quotes = author.id !== identity.id && (replyQuotes(body, hidden) || analysisQuotes(body, hidden));
    return quotes ? `${issue.url}#note_${id}` : [];
  });
}

function replyQuotes(body: string, hidden: HiddenProject[]): boolean {
  const marker = readMarker(body);
  if (!marker || ANALYSES.includes(marker.kind)) return false;
  const mayName = NAMING_CHANGES.includes(marker.kind) && /merge_requests|commit/.test(body);
  // A bisection's reply may also have a job's name and script.
  const namesChange = (mayName || marker.kind === 'bisect') && !marker.data.linksOnly;
  const jobLinks = body.match(NAMED_JOB_LINKS)?.join(' ') ?? '';
  return hidden.some(
    ({ path, hidden: what }) =>
      (namesChange && body.includes(`/${path}/-/`)) || (what === 'logs' && jobLinks.includes(`/${path}/-/`)),
  );
}

function analysisQuotes(body: string, hidden: HiddenProject[]): boolean {
  const marker = readMarker(body);
  if (!marker || !ANALYSES.includes(marker.kind)) return false;
  const { breaks } = parseThreadRecord(marker.data);
  return hidden.some(({ path, hidden: what }) => {
    const changes = breaks.flatMap(changesIn).filter(({ url }) => url.includes(`/${path}/-/`));
    if (what === 'mergeRequests') return changes.some(({ title, author }) => title || author);
    const namesJob = symptomsIn(breaks).some(
      ({ project, jobs }) => project.path === path && jobs.some(({ name }) => name),
    );
    return changes.length > 0 || (what === 'logs' && namesJob);
  });
}
