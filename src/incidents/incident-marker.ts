import { z } from 'zod';
import type { BreakLink } from '../breaks/timeline/break-links.js';
import { breakLinkSchema } from '../breaks/timeline/break-links.js';
import type { BotIdentity, Issue } from '../model/incident.js';
import { ourMarkerOn } from './selection.js';

/** The marker on an incident that the bot opened. A stored format: see docs/architecture.md. */
const incidentMarker = z.looseObject({
  project: z.int(),
  branch: z.string(),
  /** Oldest first. */
  pipelines: z.array(z.int()),
  jobs: z.array(z.string()),
  clusters: z.array(z.string()),
  breaks: z.array(breakLinkSchema.loose()).optional().catch(undefined),
  /** The transient cause that all its breaks share. */
  cause: z.string().nullish().catch(null),
});

export type IncidentMarker = z.output<typeof incidentMarker> & { breaks: BreakLink[] };

export function incidentMarkerOn(issue: Issue, identity: BotIdentity): IncidentMarker | null {
  const marker = ourMarkerOn(issue, identity);
  const data = marker?.kind === 'incident' ? incidentMarker.safeParse(marker.data).data : null;
  if (!data) return null;
  const wholePipelines = data.pipelines.map((pipelineId) => ({
    projectId: data.project,
    ref: data.branch,
    pipelineId,
    jobIds: null,
    apartFrom: [],
  }));
  return { ...data, breaks: data.breaks ?? wholePipelines };
}

/** Whether the description or its marker names one of the project's branches or jobs. */
export function holdsTextOf(
  { id, path }: { id: number | null; path: string },
  { breaks }: IncidentMarker,
  description: string,
): boolean {
  return (
    breaks.some(({ projectId, ref }) => projectId === id && ref !== '') || description.includes(`/${path}/-/jobs/`)
  );
}

/** Anybody can decode a marker, so this one has ids only. A link's pipeline tells its branch. */
export function withheldMarker(marker: IncidentMarker): IncidentMarker {
  return { ...marker, branch: '', jobs: [], breaks: marker.breaks.map((link) => ({ ...link, ref: '' })) };
}
