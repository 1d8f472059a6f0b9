import type { BreakRecord } from '../history/break-record.js';
import { formatDuration } from '../model/duration.js';
import type { Instant } from '../model/time.js';
import { incidentLink, localTime, type PageRequest, webLink, withBothEnds } from './page.js';

const FIXES = { retry: 'a retry', same_commit: 'a second run', revert: 'a revert', change: 'a change' };

export function isFailing({ fixedAt, endsAt }: BreakRecord, now: Instant): boolean {
  return fixedAt === null && endsAt > now;
}

export function durationOf({ since, endsAt }: BreakRecord, now: Instant): number {
  return Math.max(0, Math.min(endsAt, now) - since);
}

/** For the template `break-rows`: each break with its incident, and that one's suspects. */
export async function breakRows(request: PageRequest, breaks: BreakRecord[]): Promise<object[]> {
  const { store, now } = request;
  const findings = await store.incidentBreaks.beganIn(breaks.map(({ pipelineId }) => pipelineId));
  const incidents = await store.incidents.numbered(findings.map(({ iid }) => iid));

  return breaks.map((each) => {
    const alike = findings.filter(
      ({ pipelineId, transientCause }) => pipelineId === each.pipelineId && transientCause === each.transientCause,
    );
    const endedAlike = alike.filter(({ fixPipelineId }) => fixPipelineId === each.fixPipelineId);
    // A thread may not have caught up with the fix.
    const own =
      endedAlike.length > 0 ? endedAlike : alike.filter(({ job, test }) => job === each.job && test === each.test);
    const [incident] = incidents
      .filter(({ iid }) => own.some((finding) => finding.iid === iid))
      .sort((a, b) => Number(a.excused) - Number(b.excused) || a.iid - b.iid);
    const told = own.filter(({ iid }) => iid === incident?.iid);
    const fixedBy = each.fixedBy && (told[0]?.fixedBy ?? each.fixedBy);
    return {
      name: withBothEnds(each.test ?? each.job ?? ''),
      line: each.line && withBothEnds(each.line),
      more: each.more,
      url: webLink(each.pipelineUrl),
      project: each.projectPath,
      branch: each.branch,
      since: localTime(request, each.since),
      duration: formatDuration(durationOf(each, now())),
      failing: isFailing(each, now()),
      fixedBy: fixedBy && FIXES[fixedBy],
      transient: each.transientCause !== null,
      suspects: [...new Map(told.map((finding) => [finding.suspect, finding])).values()].flatMap(
        ({ suspect, suspectUrl, suspectAuthor: author, suspectConfidence: confidence }) =>
          suspect ? [{ reference: suspect, url: webLink(suspectUrl), author, confidence }] : [],
      ),
      incident: incident && (incident.confidential ? { confidential: true } : incidentLink(incident)),
    };
  });
}
