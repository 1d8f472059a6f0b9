import type { Suspect } from '../../../diagnosis/suspects.js';
import { redact } from '../../../logs/redact.js';
import { Markdown, url } from '../../../markdown/escape.js';
import type { Templates } from '../../../markdown/templates.js';
import { causeTitle, type RootCause } from '../../../model/root-cause.js';
import { shorten } from '../../../model/text.js';
import { withoutShard } from '../../../model/variant.js';
import { type FollowUpView, followUpViews } from '../../../reports/follow-up-view.js';
import { isLasting } from '../../../reports/follow-ups.js';
import type { Situation } from '../decide/situation.js';

/** Short enough for the whole form to fit in an address. */
const NAME_LENGTH = 120;

export interface PreventionView {
  repeat: {
    reference: string;
    url: Markdown;
    /** Null where it is the same failure. */
    testGap: { title: string; job: string | null } | null;
    followedUp: boolean;
    followUps: FollowUpView[];
  } | null;
  /** Null until it has a lasting cause or a follow-up. */
  prevention: { followUps: FollowUpView[]; offer: { advice: Markdown; url: Markdown } | null } | null;
}

export interface PreventionEvidence
  extends Record<'project' | 'branch' | 'job' | 'test' | 'change' | 'file' | 'review' | 'overtakenBy', string | null> {
  cause: RootCause | undefined;
  incident: { iid: number; url: Markdown };
}

export function preventionView(situation: Situation, templates: Templates): PreventionView {
  const { chosen, scheme } = situation;
  const { earlier, repeats, followUps } = situation.prevention;
  const gap = repeats?.same === 'gap' && earlier?.broken.gap;
  const offered = followUps.length === 0 && isLasting(scheme, chosen?.cause.id ?? null);
  const visible = followUpViews(followUps);
  return {
    repeat: earlier && {
      reference: `#${earlier.iid}`,
      url: url(earlier.url),
      testGap: gap ? { title: causeTitle(scheme, gap), job: earlier.broken.job } : null,
      followedUp: earlier.followUps.length > 0,
      followUps: followUpViews(earlier.followUps),
    },
    prevention:
      offered || visible.length > 0
        ? { followUps: visible, offer: offered ? offerOf(situation, templates) : null }
        : null,
  };
}

/** GitLab's form for a new issue, filled in. It is in the incident's project, whose readers have seen all that it says. */
function offerOf(
  { issue, chosen, shown: { thread: analysis }, prevention }: Situation,
  templates: Templates,
): { advice: Markdown; url: Markdown } {
  const [leading] = analysis.breaks;
  const lead = leading?.symptoms[0];
  const suspect = analysis.guess.suspects.find(({ confidence }) => confidence !== 'low');
  const short = (text?: string | null): string | null => (text ? shorten(text, NAME_LENGTH) : null);
  const evidence: PreventionEvidence = {
    cause: chosen?.cause,
    incident: { iid: issue.iid, url: url(issue.url) },
    project: lead?.project.path ?? null,
    branch: short(leading?.branch && redact(leading.branch)),
    job: short(withoutShard(lead?.jobs[0]?.name ?? '')),
    test: short(lead?.test),
    change: suspect?.reference ?? null,
    file: short(changedFile(suspect, chosen?.cause.id)),
    review: suspect?.review.kind ?? null,
    overtakenBy: suspect?.review.mergedBetween?.reference ?? null,
  };
  const advice = new Markdown(templates.render('prevention-advice', evidence));
  const form = new URLSearchParams({
    'issue[title]': templates.renderTitle('prevention-issue-title', evidence),
    'issue[description]': templates.render('prevention-issue', { ...evidence, advice }),
    ...(issue.confidential && { 'issue[confidential]': 'true' }),
  });
  return { advice, url: url(`${prevention.trackerUrl}/-/issues/new?${form}`) };
}

function changedFile(suspect: Suspect | undefined, cause?: string): string | null | undefined {
  const wanted = { dependency_upgrade: 'dependencies', ci_config: 'ci' }[cause ?? ''];
  return suspect?.ties.find(({ kind, file }) => file && (!wanted || kind === wanted))?.file;
}
