import { type Marker, type MarkerKind, withMarker, withoutMarker } from '../markdown/marker.js';
import type { Issue, IssueRef } from '../model/incident.js';
import type { Action } from '../publish/actions.js';

/** An issue that the bot opened, with the data in its marker. */
export interface OurIssue<Data = Marker['data']> {
  ref: IssueRef;
  issue: Issue;
  data: Data;
}

/** Of issues that should be one, the one that people answered or else the first. Unanswered extras are discarded. */
export function onlyOne<Each extends OurIssue>(doubles: Each[]): { kept: Each | undefined; discards: Action[] } {
  const [kept, ...extras] = doubles.toSorted((a, b) => Number(!a.issue.commentCount) - Number(!b.issue.commentCount));
  const unanswered = extras.filter(({ issue }) => !issue.commentCount && !issue.closed);
  return { kept, discards: unanswered.map(({ ref }) => ({ type: 'discard-issue', issue: ref })) };
}

/** Its marker notes that the bot closed it, so a person who reopens it has the last word. */
export function changeState({ ref, issue, data }: OurIssue, kind: MarkerKind, stateEvent: 'close' | 'reopen'): Action {
  const description = withMarker(kind, { ...data, closed: stateEvent === 'close' }, withoutMarker(issue.description));
  return { type: 'edit-issue', issue: ref, change: { description, stateEvent } };
}
