import type { BisectionReport } from '../../../diagnosis/bisection.js';
import { type ChangeView, changeView } from '../../../diagnosis/view/guess-view.js';
import { type Markdown, url } from '../../../markdown/escape.js';
import { shorten } from '../../../model/text.js';

const DETAIL_LENGTH = 300;
const JOBS_NAMED = 5;

export interface BisectionView extends Pick<BisectionReport, 'outcome'> {
  runs: number;
  runUrl: Markdown | null;
  parentRunUrl: Markdown | null;
  change: ChangeView | null;
  left: { changes: number; url: Markdown } | null;
  /** `setting` is the line of YAML that allows the job. */
  obstacle: { kind: string; job: string | null; detail: string | null; setting: string } | null;
  leftOut: string[];
  byHand: string | null;
}

export function bisectionView(report: BisectionReport): BisectionView {
  const { outcome, runs = 0, run, parentRun, change, left, obstacle, leftOut = [], byHand = null } = report;
  return {
    outcome,
    runs,
    runUrl: run ? url(run.url) : null,
    parentRunUrl: parentRun ? url(parentRun.url) : null,
    change: change ? changeView(change) : null,
    left: left ? { changes: left.changes, url: url(left.url) } : null,
    obstacle: obstacle
      ? {
          kind: obstacle.kind,
          job: obstacle.job ?? null,
          detail: obstacle.detail ? shorten(obstacle.detail, DETAIL_LENGTH) : null,
          setting: `bisect: { jobs: [${JSON.stringify(obstacle.job ?? 'NAME')}] }`,
        }
      : null,
    leftOut: leftOut.slice(0, JOBS_NAMED),
    byHand,
  };
}

/** For a thread whose readers may not all read the project's code, jobs or merge requests. */
export function withLinksOnly({ obstacle, ...report }: BisectionReport): BisectionReport {
  return {
    ...report,
    change: undefined,
    left: undefined,
    leftOut: undefined,
    byHand: undefined,
    obstacle: obstacle && { kind: obstacle.kind },
  };
}
