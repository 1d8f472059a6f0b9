import { withheld } from '../diagnosis/group-findings.js';
import { guessRootCause } from '../diagnosis/guess.js';
import type { GitLab } from '../gitlab/gitlab.js';
import type { Analysis, Finding, Gap } from '../model/analysis.js';
import { type Audience, isNarrower, type Project } from '../model/pipeline.js';
import { findCiLinks } from '../triage/ci-links.js';
import { gatherFindings } from './findings.js';
import type { LogReader } from './log-reader.js';
import { PipelineWalk } from './pipeline-walk.js';
import type { Scope } from './scope.js';

export interface EvidenceSources {
  gitlab: GitLab;
  scope: Scope;
  logs: LogReader;
}

export interface Inquiry {
  /** Texts that may hold links. Each is tried only if those before it led to no failed job. */
  texts: string[];
  posted: Finding[];
  /** Who will read the result. Logs that fewer people can see are not quoted. */
  readers: Audience;
}

/** Reads what the links lead to. What cannot be read becomes a gap, so there is always something to post. */
export async function analyse({ gitlab, scope, logs }: EvidenceSources, inquiry: Inquiry): Promise<Analysis> {
  const mayQuote = (project: Project): boolean => !isNarrower(project.logAudience, inquiry.readers);
  const addresses = await scope.addresses();
  const linksByText = inquiry.texts.map((text) => findCiLinks(text, addresses));

  const walk = new PipelineWalk(gitlab.ci, scope, mayQuote);
  for (const links of linksByText) {
    if (walk.sightings.length === 0) await walk.follow(links);
  }

  const gathered = await gatherFindings({ sightings: walk.sightings, posted: inquiry.posted, logs, mayQuote });
  const lessVisible = await lessVisibleProjects(gathered, scope, mayQuote);
  const findings = gathered.map((finding) => (lessVisible.has(finding.project.id) ? withheld(finding) : finding));

  const gaps: Gap[] = [
    ...walk.gaps,
    ...[...lessVisible.values()].map((project) => ({ kind: 'less_visible' as const, project })),
  ];
  if (findings.length === 0 && gaps.length === 0) {
    gaps.push({ kind: linksByText.flat().length > 0 ? 'no_failed_job' : 'no_link' });
  }
  return { findings, gaps, guess: guessRootCause(findings, gaps), pipelines: walk.pipelines };
}

/** Checks what was posted earlier too, since a confidential incident can be made public. */
async function lessVisibleProjects(
  findings: Finding[],
  scope: Scope,
  mayQuote: (project: Project) => boolean,
): Promise<Map<number, string>> {
  const lessVisible = new Map<number, string>();
  for (const where of new Map(findings.map(({ project }) => [project.id, project])).values()) {
    const project = await scope.locate(where);
    if (typeof project !== 'string' && !mayQuote(project)) lessVisible.set(project.id, project.path);
  }
  return lessVisible;
}
