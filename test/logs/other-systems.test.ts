import { describe, expect, it } from 'vitest';
import { classify, RSPEC_FAILURE } from './logs.js';

const OUTPUT = RSPEC_FAILURE.slice(1);
const HARMLESS = 'cp: error writing cache.tar: No space left on device';

const actions = [
  '##[group]Run ./warm-cache.sh || true',
  './warm-cache.sh || true',
  '##[endgroup]',
  HARMLESS,
  '##[group]Run bundle exec rspec',
  'bundle exec rspec || explain Cannot allocate memory',
  'shell: /usr/bin/bash -e {0}',
  '##[endgroup]',
  ...OUTPUT,
  '##[error]Process completed with exit code 1.',
  '##[group]Run actions/upload-artifact@v4',
  '##[endgroup]',
  '##[error]No files were found with the provided path: out',
  'Post job cleanup.',
  HARMLESS,
];

const timed = (command: string, output: string[], result: string) => [
  `travis_time:start:0a1b\r\x1b[0K$ ${command}`,
  ...output,
  `travis_time:end:0a1b:start=1,finish=2,duration=1\r\x1b[0K${result}`,
];
const travis = [
  ...timed('./warm-cache.sh', [HARMLESS], 'The command "./warm-cache.sh" exited with 0.'),
  ...timed('yarn spec', ['$ bundle exec rspec', ...OUTPUT], 'The command "yarn spec" exited with 1.'),
  ...timed('./report.sh', [HARMLESS], 'The command "./report.sh" exited with 0.'),
  'Done. Your build exited with 1.',
];

const LOGS = {
  'GitHub Actions': actions.map((line) => `2025-03-04T05:06:07.1234567Z ${line}`),
  'gh run view --log': actions.map((line) => `test\tRun specs\t2025-03-04T05:06:07.1234567Z ${line}`),
  'GitHub Actions, pasted from the page': [
    'Run ./warm-cache.sh || true',
    HARMLESS,
    'Run bundle exec rspec',
    ...OUTPUT,
    'Error: Process completed with exit code 1.',
    'Post job cleanup.',
    HARMLESS,
  ],
  Travis: travis,
  'Travis, pasted from the page': travis.map((line) => line.replace(/.*\x1b\[0K/, '')),
  Azure: [
    '##[section]Starting: Cache',
    HARMLESS,
    '##[section]Starting: Test',
    ...OUTPUT,
    "##[error]Bash exited with code '1'.",
  ],
  Jenkins: [
    '[Pipeline] sh',
    '+ ./warm-cache.sh',
    HARMLESS,
    '[Pipeline] sh',
    '+ bundle exec rspec',
    ...OUTPUT,
    '[Pipeline] { (Declarative: Post Actions)',
    '[Pipeline] sh',
    HARMLESS,
    'ERROR: script returned exit code 1',
    'Finished: FAILURE',
  ].map((line) => `[2025-03-04T05:06:07.123Z] ${line}`),
};

describe('logs of other CI systems', () => {
  it.each(Object.entries(LOGS))('finds the step that failed in %s', (_system, lines) => {
    expect(classify(lines.join('\n'))).toMatchObject({
      category: 'rspec_failure',
      confidence: 'high',
      evidence: { text: OUTPUT[7], line: lines.findIndex((line) => line.includes('expected: 1')) + 1 },
      cluster: classify(RSPEC_FAILURE.join('\n')).cluster,
    });
  });

  it("quotes an action's own error when no rule knows it", () => {
    const log = [
      '##[group]Run acme/label@v1',
      '##[endgroup]',
      '##[error]The label "ready" is taken',
      'Post job cleanup.',
      'ok',
    ];
    expect(classify(log.join('\n')).evidence).toEqual({ line: 3, text: 'The label "ready" is taken' });
  });

  it('blames neither a step that only annotated an error nor one that failed in the wake of the failure', () => {
    const step = (command: string, ...output: string[]) => [
      `##[group]Run ${command}`,
      'shell: bash',
      '##[endgroup]',
      ...output,
    ];
    const exit = '##[error]Process completed with exit code 1.';
    const annotated = step('tsc || true', '##[error]cart.ts(1,1): error TS2322: wrong type');
    const log = [
      ...annotated,
      ...step('./check', 'error: stale index', exit),
      ...step('./report', 'sh: jq: not found', exit),
    ];
    expect(classify(log.join('\n')).evidence?.text).toBe('error: stale index');
    expect(classify([...annotated, 'Cleaning up orphan processes'].join('\n')).family).toBe('passed');
  });

  it("recognises Travis's stall", () => {
    const log = [
      'travis_time:start:0a\r$ make',
      'linking',
      'No output has been received in the last 10m0s, this potentially',
    ];
    expect(classify(log.join('\n'))).toMatchObject({ category: 'job_stalled', excerpt: ['linking', log[2]] });
  });
});
