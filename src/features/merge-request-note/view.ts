import type { FailureOrigin } from '../../breaks/timeline/branch-pipeline.js';
import { WHOLE_PIPELINE } from '../../breaks/timeline/branch-pipeline.js';
import type { TracedOrigin } from '../../diagnosis/gather/trace-origins.js';
import { type OriginView, originView } from '../../diagnosis/view/break-view.js';
import { type ChangeView, changeView, type TieView, tieView } from '../../diagnosis/view/guess-view.js';
import { redact } from '../../logs/redact.js';
import { type Markdown, url } from '../../markdown/escape.js';
import type { Pipeline, Project } from '../../model/pipeline.js';
import { jobUrl } from '../../model/pipeline.js';
import { shorten } from '../../model/text.js';
import { withoutShard } from '../../model/variant.js';

const SHOWN = 5;
const NAME_LENGTH = 100;

export interface NoteState {
  target: string;
  pipeline: Pipeline;
  failures: (TracedOrigin & {
    project: Project | null;
    quotable: boolean;
    incident: { reference: string; url: string } | null;
  })[];
}

interface NotedFailure {
  origin: FailureOrigin;
  /** The test, else the job. Null where the logs have fewer readers than the merge request. */
  name: string | null;
  url: Markdown;
  /** The branch's break is over, or the flake has passed on retry. */
  fixed: boolean;
  /** It fails on the target too, but there is no error to compare. */
  unsure: boolean;
  incident: { reference: string; url: Markdown } | null;
  lastRun?: OriginView['lastRun'];
  /** The car ahead, or the merged change that is tied to it. */
  suspect?: (ChangeView & { tie: TieView | null }) | undefined;
}

export interface NoteView {
  target: string;
  pipelineUrl: Markdown;
  own: NotedFailure[];
  excused: NotedFailure[];
  /** Those that may be flakes, or come from another change which this pipeline tested too. */
  doubtful: NotedFailure[];
  testedOthers: boolean;
  /** Failures that are not listed. */
  more: number;
}

type Group = 'own' | 'excused' | 'doubtful';

function groupOf({ origin, fixed, unsure }: NotedFailure): Group {
  if (origin === 'own') return 'own';
  if (unsure) return 'doubtful';
  // Only a pass proves a flake.
  if (origin === 'flaky') return fixed ? 'excused' : 'doubtful';
  return origin === 'target_branch' || origin === 'environment' ? 'excused' : 'doubtful';
}

export function noteView({ target, pipeline, failures }: NoteState): NoteView {
  const noted = failures.map(({ own: { first, fix }, origin, trace, project, quotable, incident }): NotedFailure => {
    const suspect = trace.regression?.suspects[0];
    const tie = quotable && suspect?.ties[0];
    const name = quotable ? (first.failure.test?.id ?? withoutShard(first.attempt.job.name)) : null;
    return {
      origin,
      name: name ? shorten(name, NAME_LENGTH) : null,
      url: url(project && first.job !== WHOLE_PIPELINE ? jobUrl(project, first.attempt.job) : pipeline.url),
      fixed: origin === 'flaky' ? fix !== null : trace.fixed,
      unsure: trace.unsure ?? false,
      lastRun: originView(origin, trace).lastRun,
      suspect: suspect && { ...changeView(suspect), tie: tie ? tieView(tie) : null },
      incident: incident && { ...incident, url: url(incident.url) },
    };
  });
  const distinct = [...new Map(noted.map((each) => [`${each.origin} ${each.name ?? each.url}`, each])).values()];
  const inGroup = (group: Group): NotedFailure[] => distinct.filter((each) => groupOf(each) === group).slice(0, SHOWN);
  const [own, excused, doubtful] = [inGroup('own'), inGroup('excused'), inGroup('doubtful')];
  return {
    target: redact(target),
    pipelineUrl: url(pipeline.url),
    own,
    excused,
    doubtful,
    testedOthers: doubtful.some(({ origin }) => origin !== 'flaky'),
    more: distinct.length - own.length - excused.length - doubtful.length,
  };
}
