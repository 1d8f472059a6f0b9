import { errorIn, fitsAnyTest } from '../../logs/failures/test-error.js';
import { compileMasks } from '../../logs/masks.js';
import { REASON_SEPARATOR } from '../../logs/reason-cluster.js';
import type { Redacted } from '../../model/redacted.js';
import { variantOf } from '../../model/variant.js';
import type { Verdict } from '../../model/verdict.js';
import { failuresOf } from '../../pipelines/failures.js';
import { type Clusterable, type Clusterer, logReasonsOf } from '../clusters/clusterer.js';
import { quote, tokenize } from '../clusters/rule-language/tokens.js';
import { wordingOf } from '../records/record-failures.js';
import type { ClusterKind } from '../types.js';

/** Two wordings that share so many characters of an error are taken for one error. */
const TELLING_START = 30;

/** An example of an association as it was recorded, and its job's log as today's rules read it. Null if the log is gone. */
interface Reread {
  recorded: Clusterable;
  verdict: Verdict | null;
}

/** The rules to add to an association rule, so that it matches its example as that is read today. */
export function deriveRules(rule: string, { recorded, verdict }: Reread, clusterer: Clusterer): string[] {
  if (!verdict && recorded.origin !== 'report') return fromErrorLine(rule, recorded, clusterer);
  const matches = (failure: Clusterable): boolean => clusterer.matches(rule, failure);
  const today = failuresToday(recorded, verdict);
  if (recorded.origin === 'job' && today.some(matches)) return [];
  // A rule for one of a job's errors says nothing about its others.
  const isForAll = matches(recorded) && !errorsOf(recorded).some(matches);
  const meant = (isForAll ? today : sameFailure(recorded, today, clusterer)).filter((failure) => !matches(failure));
  const fields = fieldsOf(rule);
  if (onlyNamedTheTest(recorded, clusterer) && fields.delete('reason')) fields.add('test');
  // The source code that such a rule was made from told the test, which its error does not.
  if (recorded.origin === 'report' && meant.some(({ reason }) => reason !== recorded.reason && fitsAnyTest(reason)))
    fields.add('test');
  return meant.flatMap((failure) => ruleFor(failure, fields, clusterer) ?? []);
}

/** The ids that a cluster's example has today, unless it still has that cluster's. */
export function deriveClusterIds(id: string, { recorded, verdict }: Reread, clusterer: Clusterer): string[] {
  const idsOf = (failure: Clusterable): string[] =>
    clusterer
      .clustersOf(failure)
      .flatMap((cluster) => (['reason', 'log'].includes(cluster.kind) ? cluster.id.replace(/^log\//, '') : []));
  const today = failuresToday(recorded, verdict);
  return today.flatMap(idsOf).includes(id) ? [] : sameFailure(recorded, today, clusterer).flatMap(idsOf);
}

/** The failures of the recorded job, as the history would record them today. */
function failuresToday(recorded: Clusterable, verdict: Verdict | null): Clusterable[] {
  if (!verdict)
    return [
      recorded.origin === 'report'
        ? { ...recorded, reason: errorToday(recorded.reason, recorded.log?.ownReason) }
        : recorded,
    ];
  const { job } = recorded;
  const wording = { mask: compileMasks([]), redact: (text: string) => text as Redacted };
  const today = failuresOf({ verdict, reported: [], suite: undefined }, wording).failures.map(
    (failure): Clusterable => ({ ...wordingOf({ ...failure, leading: false }, job.name, verdict), job }),
  );
  if (recorded.origin !== 'report') return today;
  const [first] = today;
  const same = today.find(({ testId }) => testId === nameInLog(recorded) || today.length === 1);
  const ofJob = first?.log && { ...first.log, ownReason: undefined, testReason: undefined, testName: undefined };
  const testName = same?.origin === 'log' && same.testId !== recorded.testId ? same.testId : undefined;
  const log = same?.log ? { ...same.log, testName } : (ofJob ?? null);
  const logged = verdict.failures?.find(({ test }) => test && test === same?.testId);
  const reason = errorToday(recorded.reason, logged?.message ?? logged?.reason);
  return [{ origin: 'report', testId: recorded.testId, reason, log, job }];
}

/** An earlier version kept the first lines of a report's text. Where those were more than the error, the log has it. */
function errorToday(stored: Redacted, inLog: Redacted | undefined): Redacted {
  const error = /\bdef \w+\(/.test(stored) ? null : errorIn(stored);
  const isPart = inLog && stored.includes(inLog.slice(0, TELLING_START));
  return (isPart ? inLog : error) || inLog || stored;
}

const nameInLog = ({ testId, log }: Clusterable): Redacted => log?.testName ?? testId;

/** The recorded failure among today's: by its test, its reason or its line, or else as the one that its log leads with. */
function sameFailure(recorded: Clusterable, today: Clusterable[], clusterer: Clusterer): Clusterable[] {
  const { origin, testId, reason, log } = recorded;
  const idOf = (failure: Clusterable): string | undefined => clusterer.reasonClustersOf(failure)[0]?.id;
  const same =
    today.find((failure) => origin !== 'job' && failure.testId === nameInLog(recorded)) ??
    today.find((failure) => log?.ownReason && idOf(failure) === idOf(recorded)) ??
    today.find((failure) => failure.reason === reason) ??
    (log?.evidence || today.length === 1 ? today[0] : undefined);
  if (!same) return [];
  // The history has a test under its name in a report where it can, so it may come back under either.
  return origin === 'log' && same.origin === 'log' && same.testId !== testId ? [same, { ...same, testId }] : [same];
}

/** A reason such as "--- FAIL: TestTotal" stood for every failure of that test, whatever its message. */
function onlyNamedTheTest(recorded: Clusterable, clusterer: Clusterer): boolean {
  const name = nameInLog(recorded);
  const saysNoMore = (reason: Redacted): boolean =>
    reason.includes(name) && !clusterer.byReason(reason.replaceAll(name, '') as Redacted);
  return recorded.origin === 'log' && logReasonsOf(recorded).some(saysNoMore);
}

/** A record that stands for several errors of a job, as one for each. Any other record is its own only error. */
function errorsOf(recorded: Clusterable): Clusterable[] {
  const { log } = recorded;
  if (!log || log.ownReason || !log.reason.includes(REASON_SEPARATOR)) return [recorded];
  return logReasonsOf(recorded).map((ownReason) => ({ ...recorded, log: { ...log, ownReason } }));
}

/** Without the log, only the recorded error line is left. It is used if it says all that the recorded reason did. */
function fromErrorLine(rule: string, recorded: Clusterable, clusterer: Clusterer): string[] {
  const { origin, testId, reason: line, log } = recorded;
  if (!log) return [];
  const byLine = { ...recorded, reportedAs: undefined, log: { ...log, ownReason: line, testReason: undefined } };
  const said = `${clusterer.byReason(line)?.title} ${testId}`;
  const parts = logReasonsOf(recorded).flatMap((reason) => reason.split('\n') as Redacted[]);
  const saysAll = parts.every((part) =>
    said.includes(clusterer.byReason(part)?.title.replace(/^\((.*)\)$/, '$1') ?? ''),
  );
  if (!saysAll || clusterer.matches(rule, { ...byLine, log: { ...byLine.log, evidence: undefined } })) return [];
  const fields = new Set([...fieldsOf(rule), 'variant.job', ...(origin === 'log' ? ['test'] : [])]);
  return [ruleFor(byLine, fields, clusterer) ?? []].flat();
}

function fieldsOf(rule: string): Set<string> {
  return new Set(tokenize(rule).flatMap(({ type, value }) => (type === 'word' ? value : [])));
}

/** A rule for this failure that asks about the same fields. A category becomes a reason. */
function ruleFor(failure: Clusterable, fields: Set<string>, clusterer: Clusterer): string | null {
  const clusters = clusterer.clustersOf(failure);
  const ruleOf = (wanted: ClusterKind): string | undefined => clusters.find(({ kind }) => kind === wanted)?.rule;
  const byTest = ruleOf('test') ?? `test = ${quote(failure.testId)}`;
  // An error too generic to have a cluster is known by its category in its job, if the category is certain.
  const inJob = `${ruleOf('category')} AND variant.job = ${quote(variantOf(failure.job.name).job)}`;
  const byReason = ruleOf('reason') ?? ruleOf('test') ?? (failure.log?.confidence === 'high' ? inJob : undefined);
  const conditions = [
    ...(fields.has('reason') || fields.has('category') ? [byReason] : []),
    ...(fields.has('test') ? [byTest] : []),
    ...Object.entries(variantOf(failure.job.name))
      .filter(([key]) => fields.has(`variant.${key}`))
      .map(([key, value]) => `variant.${key} = ${quote(value)}`),
  ];
  return conditions.length === 0 || conditions.includes(undefined) ? null : [...new Set(conditions)].join(' AND ');
}
