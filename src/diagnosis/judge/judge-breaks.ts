import type { Gap } from '../../model/pipeline.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { Finding, Guess } from '../analysis.js';
import { isAccused } from '../suspects.js';
import { guessRootCause } from './guess.js';
import { isFixed, rankFindings } from './rank-findings.js';

/** A break as people count them: the findings that began together, lead to the same change, and ended together. */
export interface JudgedBreak {
  /** The one that the guess rests on comes first. */
  findings: [Finding, ...Finding[]];
  guess: Guess;
  fixed: boolean;
}

/** The worst break that still fails comes first, and speaks for the incident. */
export function judgeBreaks(findings: Finding[], gaps: Gap[]): JudgedBreak[] {
  const groups: { span: string; accused: string | null; findings: Finding[] }[] = [];
  for (const finding of rankFindings(findings).sort(
    (a, b) => Number(accusedOf(a) === null) - Number(accusedOf(b) === null),
  )) {
    const [span, accused] = [spanOf(finding), accusedOf(finding)];
    const group = groups.find((each) => each.span === span && (accused === null || each.accused === accused));
    if (!group?.findings.push(finding)) groups.push({ span, accused, findings: [finding] });
  }

  const failing = findings.filter((finding) => !isFixed(finding));
  const overall = guessRootCause(rankFindings(withoutSideFailures(failing.length > 0 ? failing : findings)), gaps);
  const order = [...new Set([...overall.findings, ...rankFindings(findings)])];
  const rankOf = ({ findings: some }: { findings: Finding[] }): number =>
    Math.min(...some.map((each) => order.indexOf(each)));
  return groups
    .sort((a, b) => rankOf(a) - rankOf(b))
    .flatMap((group, rank): JudgedBreak[] => {
      const own =
        rank === 0
          ? { ...overall, findings: order.filter((each) => group.findings.includes(each)) }
          : guessRootCause(rankFindings(group.findings), gaps);
      const [lead, ...others] = own.findings;
      return lead ? [{ findings: [lead, ...others], guess: own.guess, fixed: isFixed(lead) }] : [];
    });
}

/** A side failure is judged by little more than its name, so it does not speak for the log that it began with. */
function withoutSideFailures(findings: Finding[]): Finding[] {
  const beginningOf = ({ course }: Finding): string => `${course?.began.id} ${course?.origin}`;
  const led = new Set(findings.filter(({ course }) => !course?.beside).map(beginningOf));
  return findings.filter((finding) => !(finding.course?.beside && led.has(beginningOf(finding))));
}

/** An outage is one break, wherever and whenever it reached each project. */
function spanOf(finding: Finding): string {
  const { course, family, category, transient } = finding;
  if (course?.origin) return `${course.origin} ${isFixed(finding)}`;
  if (transient) return `${family === 'runner' ? family : category} ${isFixed(finding)}`;
  return [
    course?.began.id,
    course?.fixedBy?.pipeline.id,
    isFixed(finding),
    blamesEnvironment(finding) && category,
  ].join();
}

function accusedOf({ regression }: Finding): string | null {
  const [suspect] = regression?.suspects ?? [];
  return suspect && isAccused(suspect) ? suspect.url : null;
}
