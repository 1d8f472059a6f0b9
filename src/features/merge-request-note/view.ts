import type { StreakOrigin } from '../../breaks/gather/merge-request-origins.js';
import type { FailureOrigin } from '../../breaks/timeline/branch-pipeline.js';
import { WHOLE_PIPELINE } from '../../breaks/timeline/branch-pipeline.js';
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
  failures: (StreakOrigin & {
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
  /** The branch's break is over. */
  fixed: boolean;
  incident: { reference: string; url: Markdown } | null;
}

export interface NoteView {
  target: string;
  pipelineUrl: Markdown;
  own: NotedFailure[];
  excused: NotedFailure[];
  /** Failures that are not listed. */
  more: number;
}

export function noteView({ target, pipeline, failures }: NoteState): NoteView {
  const noted = failures.map(({ own: { first }, origin, shared, project, quotable, incident }): NotedFailure => {
    const name = quotable ? (first.failure.test?.id ?? withoutShard(first.attempt.job.name)) : null;
    return {
      origin,
      name: name ? shorten(name, NAME_LENGTH) : null,
      url: url(project && first.job !== WHOLE_PIPELINE ? jobUrl(project, first.attempt.job) : pipeline.url),
      fixed: Boolean(shared?.streak.fix),
      incident: incident && { ...incident, url: url(incident.url) },
    };
  });
  const distinct = [...new Map(noted.map((each) => [`${each.origin} ${each.name ?? each.url}`, each])).values()];
  const own = distinct.filter(({ origin }) => origin === 'own').slice(0, SHOWN);
  const excused = distinct.filter(({ origin }) => origin !== 'own').slice(0, SHOWN);
  return {
    target: redact(target),
    pipelineUrl: url(pipeline.url),
    own,
    excused,
    more: distinct.length - own.length - excused.length,
  };
}
