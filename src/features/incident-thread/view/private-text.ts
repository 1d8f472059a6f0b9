import { untitled } from '../../../diagnosis/judge/withheld.js';
import { holdsTextOf, incidentMarkerOn, withheldMarker } from '../../../incidents/incident-marker.js';
import { readMarker, withMarker } from '../../../markdown/marker.js';
import type { Templates } from '../../../markdown/templates.js';
import type { IssueRef } from '../../../model/incident.js';
import type { ThreadAction } from '../../../publish/thread.js';
import type { NamedJob } from '../decide/retry-plan.js';
import type { Situation } from '../decide/situation.js';
import type { Details } from '../decide/step.js';
import type { RevertEvidence } from './revert-request.js';

/** The replies that can name a change, with its title. */
const NAMING_CHANGES = ['revert', 'answer', 'recovery'];
const NAMED_JOB_LINKS = /`\]\([^()\s]+\/-\/jobs\//g;

/** What the readers of a decision's replies and reverts may be told. */
export interface StepAudience {
  /** By the id of the revert's project. */
  reverts: ReadonlyMap<number, RevertEvidence>;
  /** The projects whose jobs a reply may name. */
  quotable: number[];
}

/** A reply's details, without what some of the thread's readers may not see. */
export function readable(details: Details, linksOnly: boolean, quotable: number[]): Details {
  const { change, candidates, carries, retry } = details;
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
    }),
  };
}

/** Once an incident has more readers than its sources, what was written for fewer is taken out. The thread sees to itself. */
export function takeOutPrivateText(
  ref: IssueRef,
  { issue, ownNotes, shown, identity }: Situation,
  templates: Templates,
): ThreadAction[] {
  const hidden = shown.hidden.filter((each) => each.hidden !== 'unknown');
  if (hidden.length === 0) return [];
  const text = templates.render('withheld', {});

  const replies = ownNotes.flatMap(({ discussionId, id, body }): ThreadAction[] => {
    const marker = readMarker(body);
    if (!marker || marker.kind === 'thread' || marker.kind === 'internal-note') return [];
    const namesChange =
      NAMING_CHANGES.includes(marker.kind) && !marker.data.linksOnly && /merge_requests|commit/.test(body);
    const jobLinks = body.match(NAMED_JOB_LINKS)?.join(' ') ?? '';
    const quotes = ({ path, hidden: what }: (typeof hidden)[number]): boolean =>
      (namesChange && body.includes(`/${path}/-/`)) || (what === 'logs' && jobLinks.includes(`/${path}/-/`));
    if (!hidden.some(quotes)) return [];
    const withoutText = body.slice(0, body.indexOf('\n') + 1) + text;
    return [{ type: 'edit-note', issue: ref, note: { discussionId, noteId: id }, body: withoutText }];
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
