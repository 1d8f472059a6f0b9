import type { FollowUpRecord } from '../history/incident-record.js';
import { type Markdown, url } from '../markdown/escape.js';
import { shorten } from '../model/text.js';
import { referenceOf } from './follow-ups.js';

const TITLE_LENGTH = 100;

export interface FollowUpView extends Pick<FollowUpRecord, 'state' | 'owner' | 'title'> {
  reference: string;
  url: Markdown;
}

/** For a thread or a summary: only those that its readers can see. */
export function followUpViews(followUps: readonly FollowUpRecord[]): FollowUpView[] {
  return followUps
    .filter(({ audience }) => audience === 'tracker')
    .map((each) => ({
      reference: referenceOf(each),
      url: url(each.url),
      title: shorten(each.title, TITLE_LENGTH),
      state: each.state,
      owner: each.owner,
    }));
}
