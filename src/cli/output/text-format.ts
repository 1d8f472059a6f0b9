import type { Classified, Result } from '../logs/log.js';
import { paint, printable } from './terminal.js';

const MAX_NAMES = 5;

function heading({ source, job }: Result): string {
  return paint('underline', source) + (job ? printable(` (${job.name})`) : '');
}

function headline({ category, family, confidence, transient }: Classified): string {
  const facts = [`family ${family}`, `${confidence} confidence`, ...(transient ? ['a retry will probably pass'] : [])];
  return `${paint(['bold', family === 'passed' ? 'green' : 'red'], category)} (${facts.join(', ')})`;
}

/** The gutter also keeps a quoted line from passing for one of the runner's own, where this goes into a job's log. */
function quotation({ evidence, excerpt }: Classified): string[] {
  const lines = evidence && !excerpt.includes(evidence.text) ? [evidence.text, ...excerpt] : excerpt;
  const marked = evidence ? lines.indexOf(evidence.text) : -1;
  const marker = evidence ? `> ${evidence.line}` : '';
  return lines.map((line, index) =>
    index === marked
      ? `  ${paint('red', `${marker} │`)} ${paint('bold', line)}`
      : `  ${paint('dim', `${' '.repeat(marker.length)} │`)} ${printable(line)}`.trimEnd(),
  );
}

function some(names: string[]): string {
  const more = names.length - MAX_NAMES;
  return names.slice(0, MAX_NAMES).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function details(result: Classified): string[] {
  const reason = result.job?.failureReason;
  const fields = {
    Advice: result.advice,
    Pattern: result.pattern,
    Reason: reason === 'script_failure' ? null : reason,
    Tests: some(result.tests),
    Files: some(result.files),
    Label: result.family === 'passed' ? null : result.label,
    Also: some(
      result.runnersUp.map(({ category, evidence }) => category + (evidence ? ` (line ${evidence.line})` : '')),
    ),
    Warning: result.truncated ? "The log was cut at the runner's limit, so the real error may be missing." : null,
    'Too slow': some(result.abandonedPatterns ?? []),
  };
  return Object.entries(fields).flatMap(([name, value]) =>
    value ? [`  ${paint('cyan', name.padEnd(8))} ${printable(value)}`] : [],
  );
}

/** Everything about one log, for a person. */
export function fullText(result: Result): string {
  if ('error' in result) return `${heading(result)}\n${paint(['bold', 'yellow'], 'error')} ${printable(result.error)}`;
  const summary = [heading(result), headline(result), printable(result.description)];
  return [summary, quotation(result), details(result)]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

/** One line per job, for a batch. */
export function briefText(result: Result): string {
  const [outcome, detail] =
    'error' in result
      ? [paint('yellow', 'error'), printable(result.error)]
      : [
          `${paint('bold', result.category)} (${result.confidence})`,
          printable(result.headline ?? result.evidence?.text.trim() ?? ''),
        ];
  return [printable(result.source), outcome, detail].filter(Boolean).join('  ');
}
