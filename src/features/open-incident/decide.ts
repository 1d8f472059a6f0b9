import { z } from 'zod';
import type { OurIssue } from '../../incidents/our-issue.js';
import { withMarker, withoutMarker } from '../../markdown/marker.js';
import type { MergeRequest } from '../../model/change.js';
import type { FailedJob, Pipeline, Project } from '../../model/pipeline.js';
import { Readers } from '../../model/visibility.js';
import type { Action } from '../../publish/actions.js';
import type { Settings } from '../context.js';
import { brokenPipelineView } from './view.js';

/** Later ones are only noted in the marker, which keeps the description and the thread's reading short. */
const PIPELINES_DESCRIBED = 10;

export const KEPT = 50;

export const incidentMarkerSchema = z.looseObject({
  project: z.int(),
  branch: z.string(),
  /** Oldest first. */
  pipelines: z.array(z.int()),
  /** The jobs that failed in the newest of them. */
  jobs: z.array(z.string()),
  clusters: z.array(z.string()),
});

export type OpenedIncident = OurIssue<z.output<typeof incidentMarkerSchema>>;

export interface BrokenPipeline {
  home: Project;
  project: Project;
  pipeline: Pipeline;
  failed: FailedJob[];
  jobs: string[];
  clusters: string[];
  request: MergeRequest | null;
  /** The open incident whose jobs have not passed since, or that had the same failure. */
  continues: OpenedIncident | null;
}

/** Adds the pipeline to the open incident that it belongs to, or opens one. */
export function decideIncident(broken: BrokenPipeline, { config, templates }: Settings): Action {
  const { home, project, pipeline, failed, jobs, clusters, continues } = broken;
  const confidential = !Readers.of(home, config).mayQuote(project);
  const { mayQuote } = Readers.of(home, config, confidential);
  const view = brokenPipelineView(
    project,
    pipeline,
    failed.filter((each) => mayQuote(each.project)),
    broken.request,
  );
  if (!continues) {
    const data = { project: project.id, branch: pipeline.ref, pipelines: [pipeline.id], jobs, clusters };
    const title = templates.renderTitle('incident-title', view);
    const description = withMarker('incident', data, templates.render('incident', view));
    const issue = { type: 'incident', title, description, labels: config.openIncidents.labels, confidential } as const;
    return { type: 'create-issue', projectId: home.id, issue };
  }
  const { ref, issue, data } = continues;
  const joined = {
    ...data,
    pipelines: [...data.pipelines, pipeline.id],
    jobs,
    clusters: [...new Set([...data.clusters, ...clusters])].slice(0, KEPT),
  };
  const described = data.pipelines.length < PIPELINES_DESCRIBED && (issue.confidential || !confidential);
  const text = withoutMarker(issue.description) + (described ? `\n\n${templates.render('broken-pipeline', view)}` : '');
  return { type: 'edit-issue', issue: ref, change: { description: withMarker('incident', joined, text) } };
}
