import { anyOf } from '../../model/any-of.js';
import type { Family } from '../../model/verdict.js';
import type { Category } from '../../rules/rule.js';
import type { Step } from '../dialects/steps.js';
import { withoutRelayPrefix } from '../read/relay-prefix.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { isPassingTest } from './line-kinds.js';

/** What the names of scripts and tasks suggest, when no category lists the command. The first match decides. */
const FAMILY_WORDS: [RegExp, Family][] = [
  [
    /lint|fmt(?![a-z])|(?<![a-z-])(?:format(?:ting)?|style|spell(?:ing|check)?|audit|vet|analy[sz]e|validate|tidy)(?![a-z])|[a-z]-(?:format|style|audit|validate)|check[-_:]?(?:links?|urls?|docs|licen[cs]e|style)|(?:link|type|static|style)[-_:]?check|change-?log|(?<![a-z])(?:vuln\w*|security|codeql|licen[cs]es?|(?<!port[-_])scan(?:ner)?|gate|copyright|budget|polic(?:y|ies)|conventions?|enforce)(?![a-z])/i,
    'lint',
  ],
  [
    /(?<![a-z])(?:deploy|publish|release|rollout|gh-pages|promote)(?![a-z])(?<!--release|@release|[=/]release|-c release|configuration release)/i,
    'deploy',
  ],
  [/(?<![a-z])(?:migrat(?:e|ions?)|db:\w+)(?![a-z])/i, 'database'],
  [/(?<![a-z])(?:(?:unit|run|smoke)?test(?:s|ing|suite)?|specs?|e2e|coverage)(?![a-z])/i, 'test'],
  [/(?<![a-z-])(?:check|verify)[-_:][a-z]|[a-z][-_:]check(?![a-z-])|\bmake (?:-\S+ )*verify\b|^verify$/i, 'lint'],
  [/(?<![a-z])(?:build|compil(?:e|ing)|assemble|bundle\.|dist|package)(?![a-z])|\.o$|-plugin:/i, 'build'],
  [/(?<![a-z])(?:install(?:ing)?|deps|dependenc(?:y|ies)|(?<!--)bootstrap)(?![a-z])|\/setup-\w+@/i, 'dependency'],
];

/** Words that mean something in a job's or a stage's name, and little in a command. */
const JOB_WORDS: [RegExp, Family][] = [
  [/(?<![a-z])(?:sast|dast|scan(?:ning)?|security|quality|compliance|danger|sonar\w*|rubocop)(?![a-z])/i, 'lint'],
  [/^(?:rspec|jest|cypress|integration|acceptance|smoke|unit|qa)(?![a-z])/i, 'test'],
  [/^(?:staging|production|prod|review|canary|pages|promote)$/i, 'deploy'],
];

/** Where package managers, task runners and traced shells name what they ran. */
const INNER_COMMAND =
  /^(?:\$ |\++ |> (?!Task |Run |Get ))(.+)|\*\*\* \[(?:\S+:\d+: )?(\S+)\] Error|Failed at the \S+ (\S+) script|failed for task '(\S+)'|^Tasks: TOP => (.+)|'(\S+)' errored after|Task "(\S+)" failed|Failed to execute goal (\S+)|(?:process|The command) ["']\/bin\/\w+ -c (.+)["'] (?:did not|returned)|^[\w.-]+:? (?:run-?tests?: )?commands\[\d+\](?:>| \|) (.+)|^nox > (?!Session|Command)(.+)|(?:builder for|Cannot build) '\S*\/nix\/store\/\w+-(\S+)\.drv'/;
const STARTS_COMMAND = /^(?:[$+>]|nox > )|commands\[\d/;
const MAX_HEADER_LINES = 60;
const SEARCHED_LINES = 300;
const MAX_INNER_COMMANDS = 6;
const PASSING_TESTS_OF_A_RUN = 5;

const BESIDE_THE_POINT = anyOf(
  [
    /(?<![^;&|!]\s+)(?<!\S)test +(?:! +)?(?=-[a-z] |["$])/, // The shell's `test`
    /(?<![\w.])\/(?:[^\s/]+\/)+/, // Folders: CI systems check out into `build/`
    /\$\{?[A-Z_]+|\b[A-Z]*FLAGS\w*=(?:"[^"]*"|\S+)/, // Variables
    /(?<=\s)(?:-D\S+|--(?:no|skip|disable|without)-\S+|-x \S+)/, // Settings, and what the command leaves out
  ],
  'g',
);

function withoutAsides(text: string): string {
  return text.replace(BESIDE_THE_POINT, '');
}

export function familyOfWords(text: string): Family | null {
  const words = withoutAsides(text);
  return FAMILY_WORDS.find(([pattern]) => pattern.test(words))?.[1] ?? null;
}

/** Ranking asks about the same few commands for each of its matches. */
const familiesByCommand = new WeakMap<ScannedLog, Map<string, Family | null>>();

function familyOfCommand(log: ScannedLog, command: string): Family | null {
  const known = familiesByCommand.get(log) ?? new Map<string, Family | null>();
  familiesByCommand.set(log, known);
  if (!known.has(command)) known.set(command, readCommand(log, command));
  return known.get(command) ?? null;
}

function readCommand(log: ScannedLog, command: string): Family | null {
  const text = withoutAsides(command);
  // Of `a && b`, the later command is the likelier to have run last.
  let latest: { family: Family; at: number } | null = null;
  for (const { commands, family } of log.categories) {
    for (const expression of commands) {
      const at = log.scanner.exec(expression, text)?.index ?? -1;
      if (at > (latest?.at ?? -1)) latest = { family, at };
    }
  }
  const named = familyOfWords(text);
  // `make lint` and `mvn deploy` say more by their target than by their tool.
  return latest && !(latest.family === 'build' && named) ? latest.family : named;
}

export function checkerOf({ categories, scanner }: ScannedLog, command: string): Category | undefined {
  const text = withoutAsides(command);
  return categories.find(
    ({ family, commands }) => family === 'lint' && commands.some((tool) => scanner.exec(tool, text)),
  );
}

/** GitHub Actions names a step by the first line of its script, and lists all of them above the output. Last first. */
function scriptOf({ lines }: ScannedLog, { start }: Step): string[] {
  if (!lines.text(start - 1).startsWith('##[endgroup]')) return [];
  const header: string[] = [];
  for (let index = start - 2; index >= Math.max(0, start - MAX_HEADER_LINES); index--) {
    if (lines.text(index).startsWith('##[group]')) break;
    header.push(lines.text(index));
  }
  const shell = header.findIndex((line) => line.startsWith('shell: '));
  return shell < 0 ? [] : header.slice(shell + 1).filter((line) => !/^\s*(?:#|echo )/.test(line));
}

/** The kind of work that a step was doing at a line, from the innermost command that gives a hint. */
export function familyAt(log: ScannedLog, step: Step, index: number): Family | null {
  const commands: string[] = [];
  let passingTests = 0;
  const first = Math.max(step.start, index - SEARCHED_LINES);
  for (let near = Math.min(step.end, index + SEARCHED_LINES / 10) - 1; near >= first; near--) {
    const line = withoutRelayPrefix(log.lines.text(near));
    const command = INNER_COMMAND.exec(line)?.slice(1).find(Boolean);
    if (isPassingTest(line)) passingTests++;
    // What was started before the line is closer to it than the wrappers that report on it afterwards.
    if (command && STARTS_COMMAND.test(line)) {
      if (near <= index) commands.push(command);
    } else if (command) {
      commands.unshift(command);
    }
  }
  for (const command of [...commands.slice(0, MAX_INNER_COMMANDS), step.command ?? '', ...scriptOf(log, step)]) {
    const family = familyOfCommand(log, command);
    if (family) return family === 'build' && passingTests >= PASSING_TESTS_OF_A_RUN ? 'test' : family;
  }
  return passingTests >= PASSING_TESTS_OF_A_RUN ? 'test' : null;
}

/** What the job is called says what it is for, though not which of its commands failed. */
export function familyOfJob({ hints: { jobName, stage } }: ScannedLog): Family | null {
  const name = (jobName ?? '').replace(/[\s/]+/g, ' ');
  // A job that names no stage is in `test`.
  const chosenStage = stage === 'test' ? '' : (stage ?? '');
  return (
    JOB_WORDS.find(([words]) => words.test(name))?.[1] ??
    familyOfWords(name) ??
    familyOfWords(chosenStage) ??
    JOB_WORDS.find(([words]) => words.test(chosenStage))?.[1] ??
    null
  );
}
