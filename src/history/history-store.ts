import type { Clock } from '../model/time.js';
import type { Viewer } from '../model/viewer.js';
import { LogReadings } from '../pipelines/log-readings.js';
import { Checkpoints } from '../store/checkpoints.js';
import { Problems } from '../store/problems.js';
import type { Database } from '../store/tables.js';
import { Associations } from './queries/associations.js';
import { BreakQueries } from './queries/break-queries.js';
import { ClusterQueries } from './queries/cluster-queries.js';
import { FailureQueries } from './queries/failure-queries.js';
import { FollowUpRecords } from './queries/follow-up-records.js';
import { IncidentBreaks } from './queries/incident-breaks.js';
import { IncidentRecords } from './queries/incident-records.js';
import { KnownIssues } from './queries/known-issues.js';
import { KnownPlaces } from './queries/known-places.js';
import { PipelineHistory } from './queries/pipeline-history.js';
import { SearchQueries } from './queries/search-queries.js';
import { TestRuns } from './queries/test-runs.js';
import { Totals } from './queries/totals.js';

/** The queries of the history, and the two tables that any folder may use. */
export class HistoryStore {
  readonly checkpoints: Checkpoints;
  readonly problems: Problems;
  readonly totals: Totals;
  readonly incidents: IncidentRecords;
  readonly incidentBreaks: IncidentBreaks;
  readonly followUps: FollowUpRecords;
  readonly breaks: BreakQueries;
  readonly pipelines: PipelineHistory;
  readonly failures: FailureQueries;
  readonly testRuns: TestRuns;
  readonly clusters: ClusterQueries;
  readonly places: KnownPlaces;
  readonly search: SearchQueries;
  readonly knownIssues: KnownIssues;
  readonly associations: Associations;
  readonly logReadings: LogReadings;

  /** The same history without what this viewer may not read. Queries of failures still need their projects as the `Place`. */
  readonly seenBy: (viewer: Viewer) => HistoryStore;

  constructor(db: Database, now: Clock, viewer?: Viewer) {
    this.seenBy = (other) => ({ ...new HistoryStore(db, now, other) });
    this.checkpoints = new Checkpoints(db);
    this.problems = new Problems(db, now);
    this.totals = new Totals(db, now);
    this.incidents = new IncidentRecords(db, viewer);
    this.incidentBreaks = new IncidentBreaks(db, viewer);
    this.followUps = new FollowUpRecords(db, now, viewer);
    this.breaks = new BreakQueries(db, viewer);
    this.pipelines = new PipelineHistory(db);
    this.failures = new FailureQueries(db);
    this.testRuns = new TestRuns(db);
    this.clusters = new ClusterQueries(db, viewer);
    this.places = new KnownPlaces(db);
    this.search = new SearchQueries(db, viewer);
    this.knownIssues = new KnownIssues(db);
    this.associations = new Associations(db);
    this.logReadings = new LogReadings(db, now);
  }
}
