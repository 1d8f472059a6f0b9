import { LogClassifier } from '../../src/logs/log-classifier.js';
import { reasonCluster } from '../../src/logs/reason-cluster.js';
import { RuleSet } from '../../src/logs/scan/rule-set.js';
import type { Verdict } from '../../src/model/verdict.js';
import { builtInCategories } from '../../src/rules/built-in-rules.js';
import { compileCategory } from '../../src/rules/compile-category.js';
import type { Category } from '../../src/rules/rule.js';
import { categorySchema } from '../../src/rules/rule-schema.js';

export const builtIn = await builtInCategories();
const builtInRules = new RuleSet(builtIn);

export function classify(log: string, failureReason: string | null = null, rules = builtInRules): Verdict {
  const classifier = new LogClassifier(rules);
  classifier.push(log);
  const { verdict, reason } = classifier.finish({ failureReason });
  return { ...verdict, reason, cluster: reasonCluster(reason)?.id ?? null };
}

export function userCategory(id: string, written: object): Category {
  const defaults = { description: 'Ours.', family: 'config', rootCause: 'ci_config' };
  return compileCategory({ ...categorySchema.parse({ ...defaults, ...written }), id, userSupplied: true });
}

export interface Job {
  /** Commands, as `$ command`, and their output. */
  script: string[];
  afterScript?: string[];
  upload?: { on: 'success' | 'failure'; output: string[] };
  lastLine?: string;
}

function section(name: string, heading: string, lines: string[]): string {
  const body = lines.map((line) => (line.startsWith('$ ') ? `\x1b[32;1m${line}\x1b[0;m\n` : `${line}\n`)).join('');
  return `section_start:1700000000:${name}\r\x1b[0K\x1b[36;1m${heading}\x1b[0;m\n${body}section_end:1700000009:${name}\r\x1b[0K`;
}

/** A trace as the GitLab runner writes it. */
export function gitlabTrace({ script, afterScript, upload, lastLine = 'ERROR: Job failed: exit code 1' }: Job): string {
  const outcome = upload?.on === 'success' ? 'successful' : 'failed';
  return [
    '\x1b[0KRunning with gitlab-runner 17.0.0 (0a1b2c3d)\x1b[0;m\n',
    section('prepare_executor', 'Preparing the "docker" executor', ['Using Docker executor with image app:1 ...']),
    section('get_sources', 'Getting source from Git repository', ['Checking out 1a2b3c4d as detached HEAD...']),
    section('step_script', 'Executing "step_script" stage of the job script', script),
    afterScript ? section('after_script', 'Running after_script', afterScript) : '',
    upload ? section(`upload_artifacts_on_${upload.on}`, `Uploading artifacts for ${outcome} job`, upload.output) : '',
    section('cleanup_file_variables', 'Cleaning up project directory and file based variables', []),
    `\x1b[31;1m${lastLine}\n\x1b[0;m\n`,
  ].join('');
}

export function classifyScript(...script: string[]): Verdict {
  return classify(gitlabTrace({ script }));
}

export function chatter(count: number): string[] {
  return Array.from({ length: count }, (_, n) => `processing item ${n}`);
}

export const RSPEC_FAILURE = [
  '$ bundle exec rspec',
  '..F.',
  '',
  'Failures:',
  '',
  '  1) Cart adds an item',
  '     Failure/Error: expect(cart.size).to eq(1)',
  '',
  '       expected: 1',
  '            got: 0',
  '     # ./spec/cart_spec.rb:9:in `block (2 levels)',
  '',
  'Finished in 0.4 seconds',
  '4 examples, 1 failure',
  '',
  'Failed examples:',
  '',
  'rspec ./spec/cart_spec.rb:7 # Cart adds an item',
];
