import type { BreakRecord } from '../../history/break-record.js';
import { LONGEST_RED_SPAN } from '../../history/red-hours.js';
import { withoutShard } from '../../model/variant.js';
import type { Branch } from './branch-pipeline.js';
import type { Break } from './breaks.js';
import { lastFailedAt, latestOf } from './breaks.js';
import { transientCause } from './outages.js';

/** For the reports, where errors that began together and ended together are one break. */
export function breakRecordsOf({ projectId, ref }: Branch, projectPath: string, breaks: Break[]): BreakRecord[] {
  const groups = new Map<string, [Break, ...Break[]]>();
  for (const each of breaks) {
    const key = [each.first.pipeline.id, each.fix?.pipeline.id, transientCause(each)].join();
    if (!groups.get(key)?.push(each)) groups.set(key, [each]);
  }
  const positions = new Map<number, number>();
  return [...groups.values()].map((group): BreakRecord => {
    const lead = group.find(({ first }) => first.failure.leading) ?? group[0];
    const { pipeline, attempt, failure } = lead.first;
    const position = positions.get(pipeline.id) ?? 0;
    positions.set(pipeline.id, position + 1);
    const fixedAt = lead.fix && Math.max(...group.map(({ fix }) => fix?.at ?? 0));
    const names = group.flatMap(({ occurrences }) => occurrences.map((each) => each.failure.test?.hash ?? each.job));
    return {
      ...{ projectId, projectPath, branch: ref, pipelineId: pipeline.id, pipelineUrl: pipeline.url, position },
      since: Math.min(...group.map(({ since }) => since)),
      fixedAt,
      endsAt: fixedAt ?? Math.max(...group.map(lastFailedAt)) + LONGEST_RED_SPAN,
      fixPipelineId: lead.fix?.pipeline.id ?? null,
      fixedBy: fixKindOf(lead),
      transientCause: transientCause(lead),
      job: withoutShard(attempt.job.name),
      test: failure.test?.id ?? null,
      category: attempt.verdict.category,
      line: failure.line,
      more: new Set(names).size - 1,
    };
  });
}

function fixKindOf(broken: Break): BreakRecord['fixedBy'] {
  const { pipeline } = latestOf(broken);
  if (!broken.fix) return null;
  if (broken.fix.pipeline === pipeline) return 'retry';
  return broken.fix.pipeline.sha === pipeline.sha ? 'same_commit' : 'change';
}
