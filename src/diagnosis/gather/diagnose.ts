import type { BreakSources } from '../../breaks/gather/sources.js';
import type { Break, TimelineBreak } from '../../breaks/timeline/breaks.js';
import { isConfirmed } from '../../breaks/timeline/breaks.js';
import type { Reverted } from '../../model/change.js';
import type { FailedJob, Project } from '../../model/pipeline.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { Course, Finding } from '../analysis.js';
import { shipsSomething } from '../judge/job-outcome.js';
import { passedOnRetry } from '../judge/rank-findings.js';
import type { TiedFinding } from '../judge/tie-to-breaks.js';
import { postedAs } from '../judge/withheld.js';
import type { Regression } from '../suspects.js';
import { withFix } from './find-fix.js';
import { findSuspects, missingAfter } from './find-suspects.js';
import type { Inquiry } from './inquiry.js';
import { ProjectReaders } from './project-readers.js';
import { hiddenFrom } from './withhold.js';

const FAILURES_DIAGNOSED = 6;

/** Adds to the leading lasting findings their suspects and their fix. What was posted is kept while its range stands. */
export async function withSuspects(
  sources: BreakSources,
  tied: TiedFinding[],
  failedJobs: FailedJob[],
  inquiry: Inquiry,
): Promise<Finding[]> {
  const readers = new ProjectReaders(sources);
  const lasting = tied
    .filter(({ finding }) => finding.detail && !blamesEnvironment(finding) && !passedOnRetry(finding))
    .slice(0, FAILURES_DIAGNOSED);
  const findings: Finding[] = [];
  for (const each of tied) {
    const failedJob = failedJobs.find(({ job }) => each.finding.jobs.some(({ id }) => id === job.id));
    findings.push(await updated(readers, each, lasting.includes(each), failedJob, inquiry));
  }
  return findings;
}

async function updated(
  readers: ProjectReaders,
  { finding, tie }: TiedFinding,
  isLeading: boolean,
  failedJob: FailedJob | undefined,
  inquiry: Inquiry,
): Promise<Finding> {
  const posted = postedAs(finding, inquiry.posted);
  const kept = { ...finding, regression: posted?.regression };
  if (!tie || tie.origin || !failedJob?.hasLog) return kept;
  // Suspects that would be withheld are not worth the calls.
  const hidden = await hiddenFrom(inquiry.readers, failedJob.project);
  if (hidden && hidden !== 'mergeRequests') return kept;
  // A break ranks last once it is fixed, which is just when its fix is to be named.
  if (!isLeading && (blamesEnvironment(finding) || finding.course?.fixedBy?.kind !== 'change')) return kept;

  const standing = inquiry.afresh ? undefined : posted;
  if (standing && endsAlike(standing, finding) && (!isLeading || stillHolds(standing, tie.break)))
    return { ...kept, course: finding.course && { ...finding.course, fixedBy: standing.course?.fixedBy ?? null } };
  if (!isLeading) return withFixAlone(readers, kept, tie, failedJob.project);

  const diagnosed = await diagnose(readers, finding, tie, failedJob, inquiry, posted);
  return inquiry.decided && standing?.regression ? { ...diagnosed, regression: standing.regression } : diagnosed;
}

function endsAlike(posted: Finding, now: Finding): boolean {
  const fix = posted.course?.fixedBy;
  return !fix?.unavailable && fix?.pipeline.id === now.course?.fixedBy?.pipeline.id;
}

function stillHolds({ regression }: Finding, each: Break): boolean {
  return (
    regression?.firstFailure?.id === each.first.pipeline.id &&
    regression.lastPass?.id === each.lastPass?.id &&
    Boolean(regression.confirmed) === isConfirmed(each) &&
    !regression.missing.includes('unavailable')
  );
}

async function diagnose(
  readers: ProjectReaders,
  finding: Finding,
  tie: TimelineBreak,
  { project, job }: FailedJob,
  { corrections }: Inquiry,
  posted: Finding | undefined,
): Promise<Finding> {
  const { first, lastPass, start } = tie.break;
  const regression: Regression = {
    lastPass: lastPass && { id: lastPass.id, url: lastPass.url },
    firstFailure: { id: first.pipeline.id, url: first.pipeline.url },
    unchanged: false,
    confirmed: isConfirmed(tie.break),
    ships: shipsSomething(job),
    suspects: [],
    missing: lastPass ? [] : ['no_pass'],
  };
  let course = finding.course;
  try {
    const span = start && (await readers.between(tie, project, start, first.pipeline));
    regression.unchanged = lastPass !== null && !span;
    const search = async (reverted?: Reverted): Promise<void> => {
      if (!span) return;
      const { confirmed } = regression;
      const { suspects, missing } = await findSuspects(
        readers.sourcesFor(span.reader, project),
        { ...span.range, confirmed, cleared: corrections?.cleared, onlyTests: ownTests(finding, tie), reverted },
        finding,
        job,
      );
      // Without a last pass, it goes without saying that the changes since are not all known.
      Object.assign(regression, {
        suspects,
        missing: [...(lastPass ? missing : ['no_pass', ...missing].filter((what) => what !== 'changes'))].sort(),
      });
    };
    await search();

    const fixed = await withFix(readers, { ...finding, regression }, tie, project, posted);
    course = fixed.course;
    if (fixed.reverts) await search(fixed.reverts);
  } catch (error) {
    const missing = missingAfter(error, 'changes');
    // Not knowing the fix takes nothing from the suspects, but GitLab is asked again once it answers.
    if (regression.suspects.length === 0 || missing === 'unavailable') regression.missing.push(missing);
    course = courseAfter(error, course);
  }
  return { ...finding, regression, course };
}

/** The fixing pipeline is known even where GitLab does not say which change it was. */
async function withFixAlone(
  readers: ProjectReaders,
  finding: Finding,
  tie: TimelineBreak,
  project: Project,
): Promise<Finding> {
  try {
    return { ...finding, course: (await withFix(readers, finding, tie, project, finding)).course };
  } catch (error) {
    return { ...finding, course: courseAfter(error, finding.course) };
  }
}

function courseAfter(error: unknown, course: Course | undefined): Course | undefined {
  if (missingAfter(error, 'changes') !== 'unavailable' || course?.fixedBy?.kind !== 'change') return course;
  return { ...course, fixedBy: { ...course.fixedBy, unavailable: true } };
}

/** Where the job's log also tells of a break that began elsewhere, the rest of that log is no evidence. */
function ownTests({ course, detail, jobs }: Finding, { timeline, break: own }: TimelineBreak): string[] | undefined {
  const shared = timeline.breaks.some(
    (other) =>
      other.first.pipeline !== own.first.pipeline &&
      other.occurrences.some(({ attempt }) => attempt.job.id === jobs[0]?.id),
  );
  if (!shared && !course?.beside) return undefined;
  const tests = own.occurrences.flatMap(({ failure }) => failure.test?.id ?? []);
  return [...new Set(course?.beside ? (detail?.clues?.tests ?? []) : tests)];
}
