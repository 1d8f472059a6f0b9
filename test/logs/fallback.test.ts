import { describe, expect, it } from 'vitest';
import { isPassingTest } from '../../src/logs/rank/line-kinds.js';
import { chatter, classify, classifyScript } from './logs.js';

describe('a script that no rule knows', () => {
  it.each([
    ['./ci.sh', 'lint', 'docs/cart.md is not listed in docs/index.md', []],
    ['./ci.sh', 'lint', 'The following files contain tabs:', ['src/cart.c', 'Please replace them.']],
    ['./ci.sh', 'lint', 'No changelog entry found for this change.', ['Add one under the first heading.']],
    ['./ci.sh', 'lint', 'src/cart.ts:9: use of console.log', ['1 problem']],
    ['./ci.sh', 'test', 'output differs from expected', ['< 12', '> 13']],
    ['./ci.sh', 'unknown', 'the moon is in the wrong phase', []],
    ['mvn package -Dmaven.javadoc.skip=true', 'build', 'the archive is missing', []],
    ['if [ "$LINT" = 0 ]; then ./run-tests; fi', 'test', 'case 3 failed to start', []],
    ['./ci.sh', 'build', 'shaders/water.glsl:9:5: error: unknown type', []],
    ['make -C site', 'build', 'pages/cart.tpl: unknown filter', ['make: *** [site.html] Error 1']],
    ['make check', 'lint', 'AUTHORS is not sorted', ['make: *** [check] Error 1']],
    ['npm test', 'lint', 'cart.sh:9:1: E003 Indent not multiple of 4', ['npm ERR! Test failed.']],
    ['npm test', 'build', 'cart.grammar has a syntax error near "}"', ['npm ERR! Test failed.']],
    ['./lint.sh', 'lint', 'cart.idl:9:5: error: field names are lower case', []],
    ['./tool --check .', 'lint', '--- bin/cart.orig', ['+++ bin/cart', '-a', '+b']],
  ])('`%s` is %s when it prints %j', (command, family, line, after) => {
    expect(classifyScript(`$ ${command}`, 'Starting', line, ...after)).toMatchObject({
      family,
      evidence: { text: line },
    });
  });

  it('names the file that the line is about', () => {
    expect(classifyScript('$ ./ci.sh', 'docs/cart.md is not sorted').files).toEqual(['docs/cart.md']);
  });

  it('takes the family from the command that tox ran', () => {
    const output = ['py: commands[0]> ./tools/lint', 'two blank lines wanted', '  py: FAIL code 1 (3.0 seconds)'];
    expect(classifyScript('$ tox', ...output).family).toBe('lint');
  });

  it('prefers the error that ends a test run to a symptom that the run outlived', () => {
    const error = 'ERROR in case 40: the total is off';
    const verdict = classifyScript('$ ./run-tests', 'bind: address already in use', ...chatter(80), error);
    expect(verdict).toMatchObject({ family: 'test', evidence: { text: error }, transient: false });
  });

  it('does not promise a retry for a site that a link check could not reach', () => {
    const line = 'https://example.com/b: Connection refused';
    expect(classifyScript('$ python check_urls.py', line)).toMatchObject({
      family: 'lint',
      transient: false,
      evidence: { text: line },
    });
  });

  it("shows the command's last words beside an error far above them", () => {
    const verdict = classifyScript('$ ./ci.sh', 'error: stale index', 'Compiling a', ...chatter(20), 'giving up');
    expect(verdict.evidence?.text).toBe('error: stale index');
    expect(verdict.excerpt.at(-1)).toBe('giving up');
  });
});

describe('lines that are not the failure', () => {
  it("does not take Checkov's count for a passing test", () => {
    expect(isPassingTest('Passed checks: 12, Failed checks: 2, Skipped checks: 0')).toBe(false);
    expect(isPassingTest('  Passed Cart.AddsAnItem [3 ms]')).toBe(true);
  });

  it.each([[['> build', '> node build.js']], [['> cart@1.0.0 build /app', '> node build.js --fail-on-error']]])(
    'does not quote the banner %j',
    (banner) => {
      const last = 'npm error Lifecycle script `build` failed with error:';
      expect(classifyScript('$ npm run build', ...banner, last).evidence?.text).toBe(last);
    },
  );

  it('does not blame a pull that an image build went on from', () => {
    const pull = 'Error response from daemon: manifest for app:latest not found: manifest unknown';
    const verdict = classifyScript(
      '$ docker pull app:latest || true; docker build .',
      pull,
      '#9 [4/5] RUN ./setup',
      '#9 0.312 the catalogue is empty',
      'ERROR: failed to solve: process "/bin/sh -c ./setup" did not complete successfully: exit code: 1',
    );
    expect(verdict).toMatchObject({
      category: 'image_build_step_failed',
      evidence: { text: '#9 0.312 the catalogue is empty' },
    });
    expect(classifyScript('$ docker pull app:latest', pull).category).toBe('image_not_found');
  });
});

describe('a Travis job', () => {
  const failed = (command: string, ...output: string[]) => [
    `travis_time:start:0a\r$ ${command}`,
    ...output,
    `The command "${command}" exited with 1.`,
  ];

  it('does not blame a later command for missing what the failed one was to write', () => {
    const log = [
      ...failed('./run-tests.sh', 'case 3: wanted 1, saw 2'),
      ...failed('cat report.txt', 'cat: report.txt: No such file or directory'),
    ];
    expect(classify(log.join('\n'))).toMatchObject({ family: 'test', evidence: { text: 'case 3: wanted 1, saw 2' } });
  });

  it('does not take the echo of a command of several lines for its output', () => {
    const command = 'if true; then\n  ./ci.sh || die not found\nfi';
    const verdict = classify(failed(command, 'the moon is full').join('\n'));
    expect(verdict).toMatchObject({ evidence: { text: 'the moon is full' }, excerpt: ['the moon is full'] });
  });

  it('shows each command that failed', () => {
    const [style, test] = ["cart.py:1:1: F401 'os' imported but unused", 'not ok 3 - adds an item'];
    const verdict = classify([...failed('flake8', style), ...failed('bats test', test)].join('\n'));
    expect(verdict).toMatchObject({ category: 'flake8_violations', excerpt: [style, test], files: ['cart.py'] });
  });

  it('takes an unexplained failure before the script for one of installing', () => {
    const log = [
      '$ ./ci/a.sh',
      'nothing for this platform',
      'The command "./ci/a.sh" failed and exited with 1 during .',
    ];
    expect(classify(log.join('\n'))).toMatchObject({ family: 'dependency', confidence: 'low' });
  });
});

describe('a GitHub Actions job', () => {
  const EXIT = '##[error]Process completed with exit code 1.';
  const header = (...script: string[]) => [`##[group]Run ${script[0]}`, ...script, 'shell: bash', '##[endgroup]'];

  it('reads a group that the script itself calls "Run …" as output', () => {
    const log = [...header('./ci.sh'), '##[group]Run unit tests', 'not ok 3 - adds an item', '##[endgroup]', EXIT];
    expect(classify(log.join('\n'))).toMatchObject({ category: 'tap_failure', confidence: 'high' });
  });

  it("takes the family from any line of the step's script", () => {
    const log = [...header('set -e', 'cd web', './bin/run-tests'), '3 where 4 was wanted', EXIT];
    expect(classify(log.join('\n')).family).toBe('test');
  });

  it('drops colours that the command-line client spelt out', () => {
    const log = [...header('./ci.sh'), '^[[31;1mnot ok 3 - adds an item^[[0m', EXIT];
    expect(classify(log.join('\n')).evidence?.text).toBe('not ok 3 - adds an item');
  });

  it('blames a runner that shut down, when it says so after the exit code', () => {
    const log = [...header('cargo test'), '   Compiling cart v1.0.0', EXIT.replace('1', '143')];
    expect(classify([...log, '##[error]The runner has received a shutdown signal.'].join('\n')).category).toBe(
      'runner_lost',
    );
  });

  it('finds the file in an annotated line', () => {
    const log = [...header('./ci.sh'), '##[error]src/cart.txt:9: a bad word', EXIT];
    expect(classify(log.join('\n')).files).toEqual(['src/cart.txt']);
  });

  it('does not call a job passed that ends with a container action, whose result the log omits', () => {
    const log = [
      '##[group]Run acme/lint@v1',
      '##[endgroup]',
      '##[command]/usr/bin/docker run --name lint acme/lint',
      'ERROR: cart.json has a duplicate key',
      'Cleaning up orphan processes',
    ];
    expect(classify(log.join('\n'))).toMatchObject({ family: 'lint', evidence: { line: 4 } });
  });
});
