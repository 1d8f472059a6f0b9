import { reasonCluster } from '../../logs/reason-cluster.js';
import type { Redacted } from '../../model/redacted.js';
import type { Failure } from '../types.js';

const keyOf = (reason: Redacted | undefined) => (reason && reasonCluster(reason)?.key) || null;

/**
 * A pipeline's test report covers a job's newest attempt, so an earlier one is read from its log, which words the same
 * failure otherwise. Where the logs of both show the same reason, the earlier one takes the report's message.
 */
export function withReportedReasons(failures: Failure[]): Failure[] {
  if (!failures.some(({ origin }) => origin === 'log')) return failures;
  const reports = failures.filter(({ origin, log }) => origin === 'report' && log);
  const logKeys = new Map([...new Set(reports.map(({ log }) => log?.reason))].map((reason) => [reason, keyOf(reason)]));

  return failures.map((failure) => {
    const { origin, log, job, testHash } = failure;
    const ofJob = origin === 'log' ? reports.filter((report) => report.job.name === job.name) : [];
    if (!log || ofJob.length === 0) return failure;
    // A log and a report may name a test differently.
    const report = ofJob.length === 1 ? ofJob[0] : ofJob.find((each) => each.testHash === testHash);
    const later = logKeys.get(report?.log?.reason);
    const own = keyOf(log.testReason);
    const isSame = later && (later === keyOf(log.reason) || (own && later.includes(own)));
    const isItsTest =
      report?.testHash === testHash || failures.every((each) => each === failure || each.job.id !== job.id);
    if (!report || !isSame || !isItsTest || log.testReason === report.reason) return failure;
    return { ...failure, log: { ...log, testReason: report.reason } };
  });
}
