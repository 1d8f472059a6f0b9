import { type BreakRecord, failedProjectsOf, type Remedy } from '../history/break-record.js';
import type { FollowUpRecord, IncidentBreak, IncidentRecord } from '../history/incident-record.js';
import type { QuarantinedTest } from '../history/quarantined-tests.js';
import { type RedSpan, redHours, redStretches } from '../history/red-hours.js';
import type { Located } from '../history/teams.js';
import { formatDuration, toTenths } from '../model/duration.js';
import { groupedBy } from '../model/grouped.js';
import { UNKNOWN_CAUSE } from '../model/root-cause.js';
import { shorten } from '../model/text.js';
import { HOUR, type Instant, type Period } from '../model/time.js';
import { variantOf } from '../model/variant.js';
import { isQuarantined } from '../quarantine/entry.js';
import { type CountedBreak, countedBreaks } from './break-figures.js';
import { isOpen } from './follow-ups.js';
import { countsOf, openedIn } from './incident-figures.js';

export const MOST_ACTIONS = 5;
const NAME_LENGTH = 120;

const GAPS = ['test_selection_gap', 'fork_repo_test_gap'];

/** What tells two actions of one kind apart within a project, and the labels with which a person agrees with it. */
const REMEDIES: Record<Remedy, { by: ('branch' | 'job' | 'test' | 'folder' | 'subject')[]; causes: string[] }> = {
  run_job: { by: ['job', 'folder'], causes: GAPS },
  run_test: { by: ['job', 'test', 'folder'], causes: GAPS },
  run_for_forks: { by: ['job'], causes: GAPS },
  require_job: { by: ['job'], causes: GAPS },
  require_pipeline: { by: [], causes: ['pipeline_skipped_before_merge'] },
  protect_branch: { by: ['branch'], causes: ['pipeline_skipped_before_merge'] },
  merge_train: { by: [], causes: ['need_merge_train'] },
  pin: { by: ['subject'], causes: ['dependency_upgrade'] },
  fix_test: { by: ['test'], causes: ['flaky_test', 'state_leak'] },
};

export interface ActionFacts {
  period: Period;
  now: Instant;
  /** Those that failed in the period, with or without an incident. */
  recorded: readonly BreakRecord[];
  /** Those of the period's incidents, and of any earlier ones. */
  told: readonly IncidentBreak[];
  incidents: readonly IncidentRecord[];
  followUps: readonly FollowUpRecord[];
  /** Those that the reader may know of. */
  quarantined: readonly QuarantinedTest[];
  teamOf(place: Located): string | null;
}

/** One thing to change, which would have prevented these breaks. */
export interface RecommendedAction {
  remedy: Remedy;
  project: string;
  branch: string | null;
  /** As the CI configuration names it. */
  job: string | null;
  test: string | null;
  /** The test is in quarantine now. */
  quarantined: boolean;
  /** The changed file, or the folder of several, or what to pin. */
  subject: string | null;
  team: string | null;
  /** Of its incidents. Without a team or an assignee, it falls to the project's maintainers. */
  assignee: string | null;
  breaks: number;
  /** For which its breaks kept the branch red within the period. Where they overlap, that counts once. */
  hours: number;
  /** The same, in words. */
  time: string;
  /** The incident, or else the first pipeline, of its longest break. */
  evidence: { name: string; url: string };
}

interface Preventable extends Pick<RecommendedAction, 'remedy' | 'team' | 'assignee' | 'evidence'> {
  broken: BreakRecord | IncidentBreak;
  span: RedSpan;
}

/** The one that would have saved most comes first. A break whose evidence names nothing to change is in none. */
export function recommendedActions(facts: ActionFacts): RecommendedAction[] {
  const { period, recorded } = facts;
  // A break that began earlier costs hours in this period too, and its incident still has a say.
  const soFar = { start: 0, end: period.end };
  const incidents = new Map(openedIn(soFar, facts.incidents).map((each) => [each.iid, each]));
  const lasting = new Set(recorded.map(({ pipelineId }) => pipelineId));
  const told = facts.told.filter(
    ({ iid, openedAt, pipelineId }) => incidents.has(iid) && (openedAt >= period.start || lasting.has(pipelineId ?? 0)),
  );
  const preventable = countedBreaks(soFar, recorded, told).flatMap(
    (each) => asPreventable(each, incidents, facts) ?? [],
  );
  return [...groupedBy(preventable, keyOf).values()]
    .map((group) => actionOf(group, facts))
    .sort((a, b) => b.hours - a.hours || b.breaks - a.breaks || a.evidence.url.localeCompare(b.evidence.url))
    .map((action) => ({ ...action, hours: toTenths(action.hours) }));
}

function asPreventable(
  { breaks: [broken], places }: CountedBreak,
  known: Map<number, IncidentRecord>,
  { period, now, followUps, teamOf }: ActionFacts,
): Preventable | null {
  const { remedy, remedySubject, transientCause, job, test } = broken;
  if (!remedy || transientCause || !job || (REMEDIES[remedy].by.includes('test') && !test)) return null;

  // Where several tests failed, dealing with the one that is named would not have been enough.
  if (remedy === 'fix_test' && 'more' in broken && broken.more > 0) return null;

  // The job of a triggered pipeline is not configured in the project that the action would name.
  if ('failedIn' in broken && failedProjectsOf(broken)[0] !== broken.projectId) return null;

  const rows = places.filter((place): place is IncidentBreak => 'iid' in place);
  const incidents = rows.flatMap(({ iid }) => known.get(iid) ?? []);
  // A label is about its incident's leading break, and overrules the bot.
  const labels = rows.flatMap(({ iid, position }) => (position === 0 && known.get(iid)?.cause) || []);
  if (labels.some((cause) => cause !== UNKNOWN_CAUSE && !REMEDIES[remedy].causes.includes(cause))) return null;
  const linked = followUps.filter(({ incidentIid }) => rows.some(({ iid }) => iid === incidentIid));
  if (linked.length > 0 && !linked.some(isOpen)) return null;

  const isRecorded = 'endsAt' in broken;
  const end = isRecorded ? broken.endsAt : (broken.fixedAt ?? incidents[0]?.closedAt ?? now);
  const [from, until] = [Math.max(broken.since, period.start), Math.min(end, period.end, now)];
  const incident = incidents.find(({ confidential }) => !confidential);
  const pipeline = isRecorded && { name: `pipeline ${broken.pipelineId}`, url: broken.pipelineUrl };
  const evidence = incident ? { name: `#${incident.iid}`, url: incident.url } : pipeline;
  if (!evidence || until <= from) return null;

  const changed = REMEDIES[remedy].by.includes('folder') ? [{ ...broken, file: remedySubject, owners: null }] : [];
  // A team that has the whole project would own any file, and so must not outrank the failure's own team.
  const ofWholeProject = teamOf({ projectPath: broken.projectPath, file: null, job: null, owners: null });
  const teams = [...changed, ...places].flatMap((place) => teamOf(place) ?? []);
  return {
    ...{ broken, remedy, evidence },
    span: { projectId: isRecorded ? broken.projectId : broken.brokenProjectId, pipelineId: 0, branch: '', from, until },
    team: teams.find((team) => team !== ofWholeProject) ?? ofWholeProject,
    assignee: incident?.assignees[0] ?? null,
  };
}

/** A file at the top of the repository stands for itself. */
function folderOf(file: string | null): string | null {
  return file?.replace(/\/[^/]*$/, '/') ?? null;
}

/** The cells of a matrix share their rules. */
function configuredJob({ job }: Preventable['broken']): string | null {
  return job && variantOf(job).job;
}

function keyOf({ remedy, broken, span }: Preventable): string {
  const parts = {
    ...broken,
    job: configuredJob(broken),
    subject: broken.remedySubject,
    folder: folderOf(broken.remedySubject),
  };
  return JSON.stringify([remedy, span.projectId, ...REMEDIES[remedy].by.map((name) => parts[name])]);
}

function actionOf(
  group: [Preventable, ...Preventable[]],
  { period, quarantined, now }: ActionFacts,
): RecommendedAction {
  const { start, end } = period;
  const length = ({ span }: Preventable): number => span.until - span.from;
  const { remedy, broken, evidence, span } = group.reduce((a, b) => (length(b) > length(a) ? b : a));
  const commonest = (name: 'team' | 'assignee'): string | null =>
    countsOf(group.map((each) => each[name]))[0]?.id ?? null;
  const short = (text: string | null): string | null => text && shorten(text, NAME_LENGTH);
  const isOneSubject = group.every((each) => each.broken.remedySubject === broken.remedySubject);
  const spans = group.map(({ span }) => span);
  const hours = redHours(redStretches(spans, start, end), start, end);
  return {
    ...{ remedy, project: broken.projectPath, evidence, breaks: group.length, hours },
    ...{ branch: short(broken.branch), job: short(configuredJob(broken)), test: short(broken.test) },
    quarantined: broken.test !== null && isQuarantined(quarantined, span.projectId, broken.test, now),
    subject: short(isOneSubject ? broken.remedySubject : folderOf(broken.remedySubject)),
    team: commonest('team'),
    assignee: commonest('assignee'),
    time: hours < 1 ? formatDuration(hours * HOUR) : `${toTenths(hours)} h`,
  };
}
