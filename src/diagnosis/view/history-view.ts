import { type Markdown, url } from '../../markdown/escape.js';
import { causeTitle, type LabelScheme } from '../../model/root-cause.js';
import type { SymptomHistory } from '../analysis.js';

const CAUSES_SHOWN = 2;

interface IssueLinkView {
  reference: string;
  url: Markdown;
}

export interface HistoryView {
  /** `since` is a UTC date. */
  seen: { times: number; since: string | null } | null;
  flaky: SymptomHistory['flaky'];
  knownIssue: (IssueLinkView & { closed: boolean }) | null;
  duplicateOf: IssueLinkView | null;
  earlierCauses: { title: string; times: number }[];
}

export function historyView(
  { seen, flaky, knownIssue, duplicateOf, earlierCauses }: SymptomHistory,
  scheme: LabelScheme,
): HistoryView {
  return {
    seen: seen && {
      times: seen.times,
      since: seen.since === null ? null : new Date(seen.since).toISOString().slice(0, 10),
    },
    flaky,
    knownIssue: knownIssue && { ...knownIssue, url: url(knownIssue.url) },
    duplicateOf: duplicateOf && { ...duplicateOf, url: url(duplicateOf.url) },
    earlierCauses: [...new Set(earlierCauses)]
      .map((id) => ({ title: causeTitle(scheme, id), times: earlierCauses.filter((each) => each === id).length }))
      .sort((a, b) => b.times - a.times)
      .slice(0, CAUSES_SHOWN),
  };
}
