import type { Analysis } from '../../diagnosis/analysis.js';
import { openRevertOf } from '../../diagnosis/gather/existing-revert.js';
import { breakView } from '../../diagnosis/view/break-view.js';
import { url } from '../../markdown/escape.js';
import { plainText } from '../../markdown/plain-text.js';
import { shorten } from '../../model/text.js';
import { isoTime } from '../../model/time.js';
import type { Context } from '../context.js';
import { type BreakDetail, LINE_LENGTH } from './answers.js';
import { explainedSuspects } from './explain.js';

/** Each break of an analysis, in the thread's own words. */
export async function breakAnswers(context: Context, analysis: Analysis, incident?: string): Promise<BreakDetail[]> {
  const { templates, scheme } = context;
  const reverts = await Promise.all(analysis.breaks.map((each) => openRevertOf(context, each)));
  return analysis.breaks.map((judged, index) => {
    const openRevert = reverts[index];
    const { id, symptoms, since, guess, fixedBy, regression } = judged;
    const view = breakView([judged], { ...analysis, openRevert }, scheme, false);
    const { failure, accused, next } = view;
    const say = (name: 'culprit' | 'next-step' | 'origin'): string =>
      plainText(
        templates.render(name, {
          break: view,
          bot: null,
          openRevert: openRevert ? { ...openRevert, url: url(openRevert.url) } : null,
        }),
      );
    const suspects = explainedSuspects(templates, guess).map((each) => ({
      ...each,
      reasons: each.reasons.map(plainText),
    }));
    // The thread's step points at its own list of changes.
    const range = next === 'investigate' && suspects.length > 0 && regression?.range;
    const step = range ? `No clear suspect. Next: check the changes at ${range.url}` : next && say('next-step');
    return {
      id,
      project: symptoms[0].project.path,
      branch: view.branch,
      state: fixedBy ? 'fixed' : 'failing',
      since: since === null ? null : isoTime(since),
      test: symptoms[0].test,
      job: failure?.job.name ?? null,
      jobUrl: failure?.job.url.source ?? null,
      untrustedError: failure?.line ? shorten(failure.line, LINE_LENGTH) : null,
      origin: judged.origin,
      suspect: (accused && suspects[0]) ?? null,
      cause: accused || view.attribution || view.reason.blamed ? say('culprit') : null,
      next: view.origin ? say('origin') : step,
      incident: incident ?? null,
      rootCause: guess.cause,
      confidence: guess.confidence,
      firstFailure: judged.began.url,
      range: regression?.range ? { changes: regression.range.changes, url: regression.range.url } : null,
      suspects,
      fixedBy: fixedBy && (fixedBy.change ?? fixedBy.pipeline).url,
      untrustedExcerpt: (failure?.excerpt ?? []).map((line) => shorten(line, LINE_LENGTH)),
    };
  });
}
