import type { NoDiagnosis, NoLabel, NoRevert } from '../../features/replay/decide/replayed-break.js';
import type { Miss, Score, Tally } from '../../features/replay/decide/score.js';
import type { Replay } from '../../features/replay/replay.js';
import { formatDuration } from '../../model/duration.js';
import { SECOND } from '../../model/time.js';
import { table } from './table.js';
import { counted, percent, printable } from './terminal.js';

export type ReplayReport = Score & Pick<Replay, 'projects'> & { since: string };

type Reason = NoDiagnosis | NoRevert | NoLabel;

const REASONS: Record<Reason, string> = {
  unreadable: 'could not be read from GitLab; run the command again',
  log_gone: 'the log is erased, expired or hidden from the token',
  not_watched: 'failed in a project that RCA_WATCH lacks, or the token may not read',
  still_failing: 'not seen to pass since',
  no_change: 'passed again without any change, or bisecting found that none did it',
  no_revert: 'ended without a revert, and was neither bisected nor blamed',
  outside_range: 'ended with the revert of a change outside its range',
  ambiguous_revert: 'ended together with several reverts or breaks',
  no_incident: 'no incident links it',
  no_label: 'its incident has no root cause label',
  labelled_by_bot: 'its label was not set by a person',
  labelled_unknown: 'labelled as unknown',
  shared_incident: 'its incident is about another break too',
};

export function replayText(report: ReplayReport): string {
  const { suspects, guesses } = report;
  const suspect = ({ url, confidence }: { url: string; confidence: string }): string[] => [
    'suspect',
    `${url} (${confidence})`,
  ];
  const paragraphs = [
    summary(report),
    report.breaks > 0 &&
      scores('The first suspect was the culprit', 'No known culprit to score a suspect by', suspects),
    report.breaks > 0 && scores('The guess was the label', 'No label to score a guess by', guesses),
    misses('Suspects that were not the culprit', suspects.misses, (miss) => [
      miss.suspect ? suspect(miss.suspect) : ['suspect', 'nobody'],
      ['culprit', miss.reverted.url],
    ]),
    misses('Accused, though no change did it', suspects.accusedInVain, (miss) => [suspect(miss.suspect)]),
    misses('Guesses that were not the label', guesses.misses, (miss) => [
      ['guess', `${miss.guess} (${miss.confidence})`],
      ['label', `${miss.label} on ${miss.incident.url}`],
    ]),
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

function summary({ since, projects, breaks, stillFailing, secondsToFix: seconds }: ReplayReport): string {
  const [only] = projects;
  if (!only)
    return 'No default branch has any pipeline. If the code is not in RCA_PROJECT, name its project in RCA_WATCH.';
  const sum = (field: 'pipelines' | 'unreadPipelines'): number => projects.reduce((all, each) => all + each[field], 0);
  const where = projects.length === 1 ? `${only.path} (${only.branch})` : counted(projects.length, 'project');
  const time = (value: number): string => formatDuration(value * SECOND);
  const lines = [
    `${counted(breaks, 'break')} in ${counted(sum('pipelines'), 'pipeline')} of ${printable(where)} since ${since.slice(0, 10)}.`,
    seconds &&
      `Time to fix: ${time(seconds.median)} at the median, ${time(seconds.p90)} at the 90th percentile, ${time(seconds.longest)} at the longest.`,
    stillFailing > 0 && `${stillFailing} still failing.`,
    sum('unreadPipelines') > 0 &&
      `${counted(sum('unreadPipelines'), 'pipeline')} could not be read, so breaks may be missing.`,
  ];
  return lines.filter(Boolean).join('\n');
}

function scores(claim: string, nothing: string, score: Score['suspects' | 'guesses']): string {
  const share = ({ right, total }: Tally): string => `${right} of ${total} (${percent(right, total)})`;
  const levels = Object.entries(score.byConfidence).map(([level, tally]) => [
    level === 'none' ? 'nobody named' : `${level} confidence`,
    level === 'none' || tally.total === 0 ? String(tally.total || '-') : share(tally),
  ]);
  const reasons = (Object.entries(score.unscored) as [Reason, number][]).sort(([, a], [, b]) => b - a);
  const unscored = reasons.reduce((all, [, count]) => all + count, 0);
  const lines = [
    score.total > 0 ? `${claim} in ${share(score)}.\n${indented(levels, 1)}` : `${nothing}.`,
    unscored > 0 &&
      `  Not scored: ${unscored}\n${indented(
        reasons.map(([reason, count]) => [count, REASONS[reason]]),
        2,
      )}`,
  ];
  return lines.filter(Boolean).join('\n');
}

function misses<Each extends Miss>(heading: string, all: Each[], rowsOf: (miss: Each) => string[][]): string {
  const entries = all.map((miss) => {
    const title = [miss.since.slice(0, 10), miss.job, miss.test].filter(Boolean).join('  ');
    return `  ${printable(title)}\n${indented([['pipeline', miss.firstFailure.url], ...rowsOf(miss)], 2)}`;
  });
  return all.length > 0 ? [`${heading}: ${all.length}`, ...entries].join('\n') : '';
}

function indented(rows: (string | number)[][], depth: number): string {
  return table(rows).replace(/^/gm, '  '.repeat(depth));
}
