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

/** For the template `break-rows`: each break with its incident. */
export async function breakRows(request: PageRequest, breaks: BreakRecord[]): Promise<object[]> {
  const { store, now } = request;
  const links = await store.incidentBreaks.of(breaks.map(({ breakId }) => breakId));
  const incidents = (await store.incidents.numbered(links.map(({ iid }) => iid))).sort(
    (a, b) => Number(a.excused) - Number(b.excused) || a.iid - b.iid,
  );

  return breaks.map((each) => {
    const { breakId: id, fixedBy, suspect, suspectUrl, suspectAuthor: author, suspectConfidence: confidence } = each;
    const incident = incidents.find(({ iid }) => links.some((link) => link.iid === iid && link.breakId === id));
    return {
      id,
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
      suspect: suspect && { reference: suspect, url: webLink(suspectUrl), author, confidence },
      incident: incident && (incident.confidential ? { confidential: true } : incidentLink(incident)),
    };
  });
}
