import type { Branch } from '../../breaks/timeline/branch-pipeline.js';
import type { BranchWatch, BreakLink } from '../../breaks/timeline/break-links.js';
import { Readers } from '../../gitlab/readers.js';
import type { HistoryStore } from '../../history/history-store.js';
import type { MergeRequest } from '../../model/change.js';
import type { IssueRef } from '../../model/incident.js';
import type { PipelineRef, Project } from '../../model/pipeline.js';
import type { Instant } from '../../model/time.js';
import type { Diagnosis } from '../analysis.js';
import type { Corrections } from '../judge/corrections.js';

export interface Found {
  pipelines: PipelineRef[];
  /** Null where the branches were not looked at. */
  watches: BranchWatch[] | null;
}

/** What to analyse, and for whom. */
export interface AnalysisRequest {
  incident: (IssueRef & { title: string; createdAt: Instant }) | null;
  /** Texts that may hold links. Each is tried only if those before it led to no failed job. */
  texts: string[];
  /** The merge request whose pipelines those are. The ref of a branch's pipeline does not tell. */
  tested?: { project: Project; request: MergeRequest };
  /** The breaks that the bot opened the incident for. */
  breakLinks: BreakLink[];
  /** Breaks that begin on top of the incident's until then are part of it. */
  openUntil: Instant;
  posted: Diagnosis[];
  corrections?: Corrections;
  /** Read again what was posted, as after a change of rules. */
  rereadsLogs: boolean;
  /** Search for suspects even where an earlier search holds. */
  searchesAgain: boolean;
  /** False for an incident that is over and done with. */
  followsBreaks: boolean;
  /** A person has chosen the root cause, so the suspects stay as they were. */
  decided: boolean;
  /** Called as soon as it is known what should wake the incident, so that no event during the analysis is missed. */
  onFound?: (found: Found) => Promise<void>;
  /** Called with the breaks of its branches, before anything is withheld. */
  onDiagnosed?: (breaks: Diagnosis[], branches: Branch[]) => Promise<void>;
  /** Other incidents of the same failure. The default is the database's. */
  earlierIncidents?: HistoryStore['incidents']['sharing'];
  readers: Readers;
}

/** For an analysis that belongs to no incident, and starts from nothing. */
export const FROM_SCRATCH: AnalysisRequest = {
  incident: null,
  texts: [],
  breakLinks: [],
  openUntil: 0,
  posted: [],
  rereadsLogs: true,
  searchesAgain: true,
  followsBreaks: true,
  decided: false,
  readers: Readers.TOKEN_HOLDER,
};
