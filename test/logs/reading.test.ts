import { describe, expect, it } from 'vitest';
import { RuleSet } from '../../src/logs/scan/rule-set.js';
import { builtIn, chatter, classify, classifyScript, gitlabTrace, RSPEC_FAILURE, userCategory } from './logs.js';

const TSC_ERROR = "src/cart.ts(4,7): error TS2322: Type 'string' is not assignable to type 'number'.";
const DNS_ERROR = 'curl: (6) Could not resolve host: files.example.com';
const UPLOAD_ERROR = 'WARNING: Uploading artifacts as "archive" to coordinator... 502 Bad Gateway  id=7 status=502';

describe('errors that did not fail the job', () => {
  it('passes over an error that a retry recovered from, in an earlier command', () => {
    const verdict = classifyScript('$ ./fetch.sh', DNS_ERROR, 'Retrying in 5 seconds', 'done', '$ tsc', TSC_ERROR);
    expect(verdict).toMatchObject({ category: 'typescript_error', transient: false, confidence: 'high' });
  });

  it('passes over a recovered error even when no rule knows the real one', () => {
    const real = 'ERROR: the catalogue has 3 entries without a price';
    const verdict = classifyScript('$ ./ci.sh', DNS_ERROR, 'Retrying in 5 seconds', 'fetched', 'unpacked', real);
    expect(verdict).toMatchObject({ category: 'unknown', transient: false, evidence: { text: real } });
  });

  it('passes over what an earlier npm script printed and survived', () => {
    const real = 'ERROR: the catalogue has 3 entries without a price';
    const verdict = classifyScript('$ npm test', '> shop@1.0.0 pretest', DNS_ERROR, '> shop@1.0.0 test', real);
    expect(verdict).toMatchObject({ category: 'unknown', transient: false, evidence: { text: real } });
  });

  it.each([
    ['gyp ERR! build error', 'added 12 packages in 3s'],
    ["ERROR: pip's dependency resolver does not take all packages into account.", 'Successfully installed cart-1.0'],
    ['fatal: No names found, cannot describe anything.', '-- Build files have been written to: /app/build'],
  ])('passes over "%s" when the set-up then ended well', (survived, success) => {
    const verdict = classifyScript('$ ./ci.sh', survived, success, '3 entries have no price');
    expect(verdict).toMatchObject({ category: 'unknown', evidence: { text: '3 entries have no price' } });
  });

  it('blames the error that outlasted its retries', () => {
    const verdict = classifyScript('$ ./fetch.sh', DNS_ERROR, 'Retrying (1/2)', DNS_ERROR, 'Retrying (2/2)', DNS_ERROR);
    expect(verdict).toMatchObject({ category: 'dns_failure', transient: true, confidence: 'high' });
  });

  it('passes over errors that passing tests print', () => {
    const verdict = classifyScript(
      '$ ./ci.sh',
      'upload failed: No space left on device',
      'connect: Connection refused',
      '  ✓ reports ECONNRESET to the caller',
      '12 examples, 0 failures',
      TSC_ERROR,
    );
    expect(verdict).toMatchObject({ category: 'typescript_error', transient: false });
  });

  it('passes over a compiler error that a passing test printed, when a later test fails', () => {
    const verdict = classifyScript(
      '$ ./run-tests',
      TSC_ERROR,
      'PASS rejects a wrong type',
      'FAIL adds an item',
      '1 test failed',
    );
    expect(verdict).toMatchObject({ family: 'test', evidence: { text: 'FAIL adds an item' } });
  });

  it('blames a full disk for a failed test only when the report of that test shows it', () => {
    const diskFull = 'Errno::ENOSPC: No space left on device';
    expect(classifyScript(...RSPEC_FAILURE.toSpliced(1, 0, diskFull)).category).toBe('rspec_failure');
    expect(classifyScript(...RSPEC_FAILURE.toSpliced(8, 2, diskFull)).category).toBe('disk_full');
  });

  it('takes a network error inside a test run for part of the failing test', () => {
    const verdict = classifyScript(...RSPEC_FAILURE.toSpliced(2, 0, 'Errno::ECONNREFUSED: Connection refused'));
    expect(verdict).toMatchObject({ category: 'rspec_failure', transient: false });
    expect(verdict.runnersUp.map(({ category }) => category)).toContain('connection_failed');
  });

  it('does not take "no offenses detected" or "0 failed" for failures', () => {
    const verdict = classifyScript(
      '$ ./ci.sh',
      '40 files inspected, no offenses detected',
      'test result: ok. 9 passed; 0 failed; 0 ignored',
      'Tests: 0 failed, 9 passed',
    );
    expect(verdict).toMatchObject({ category: 'unknown', confidence: 'low', cluster: null, runnersUp: [] });
  });

  it('does not match the text of an echoed command', () => {
    const echoed = classifyScript('$ df | grep -q 100% && echo "No space left on device"', '$ tsc', TSC_ERROR);
    expect(echoed).toMatchObject({ category: 'typescript_error', runnersUp: [] });
    expect(classifyScript('$ sh -x ci.sh', '+ explain Connection refused').category).toBe('silent_failure');
  });

  it('ignores after_script, artifact and clean-up noise after the real failure', () => {
    const verdict = classify(
      gitlabTrace({
        script: ['$ tsc', TSC_ERROR],
        afterScript: ['$ ./report.sh', DNS_ERROR, 'cp: No space left on device', 'bash: jq: command not found'],
        upload: { on: 'failure', output: [UPLOAD_ERROR, 'ERROR: No files to upload'] },
      }),
    );
    expect(verdict).toMatchObject({ category: 'typescript_error', confidence: 'high', excerpt: [TSC_ERROR] });
  });

  it('ignores a failed upload after the real failure in a log without headings', () => {
    const log = ['$ tsc', TSC_ERROR, 'Uploading artifacts...', UPLOAD_ERROR, 'ERROR: Job failed: exit code 2'];
    expect(classify(log.join('\n')).category).toBe('typescript_error');
  });

  it('does not call a test failure transient because an infrastructure warning follows it', () => {
    const verdict = classifyScript(...RSPEC_FAILURE, 'WARNING: could not send metrics: Connection timed out');
    expect(verdict).toMatchObject({ category: 'rspec_failure', transient: false, confidence: 'high' });
  });

  it('calls a job that succeeded passed, whatever it printed', () => {
    const verdict = classify(gitlabTrace({ script: RSPEC_FAILURE, lastLine: 'Job succeeded' }));
    expect(verdict).toMatchObject({ family: 'passed', evidence: null, cluster: null, transient: false });
  });
});

describe('causes behind effects', () => {
  const killed = 'ERROR: Job failed: exit code 137';

  it('blames exit 137 on a full disk when there is one, and else on memory', () => {
    const script = ['$ ./build.sh', 'write out/app.img: no space left on device', ...chatter(40)];
    expect(classify(gitlabTrace({ script, lastLine: killed })).category).toBe('disk_full');
    expect(classify(gitlabTrace({ script: [...script, '$ ./pack.sh'], lastLine: killed })).category).toBe('disk_full');
    expect(classify(gitlabTrace({ script: ['$ ./build.sh', 'linking'], lastLine: killed }))).toMatchObject({
      category: 'process_killed',
      transient: true,
      cluster: null,
    });
  });

  it('blames the artifact upload after a script that passed', () => {
    const verdict = classify(
      gitlabTrace({
        script: ['$ ./flaky.sh || true', ...RSPEC_FAILURE.slice(1)],
        upload: {
          on: 'success',
          output: [UPLOAD_ERROR, 'WARNING: Retrying...', UPLOAD_ERROR, 'FATAL: invalid argument'],
        },
      }),
    );
    expect(verdict).toMatchObject({ category: 'artifact_upload_failed', transient: true, confidence: 'high' });
  });

  it.each(['30s', '10m0s', '1h0m0s', '26h30m0s'])(
    'recognises a job timeout of %s, and shows where it stopped',
    (limit) => {
      const lastLine = `ERROR: Job failed: execution took longer than ${limit} seconds`;
      const verdict = classify(gitlabTrace({ script: [...RSPEC_FAILURE, 'waiting for the lock'], lastLine }));
      expect(verdict).toMatchObject({
        category: 'job_timeout',
        rootCause: 'job_timeout',
        evidence: { text: lastLine },
      });
      expect(verdict.excerpt.slice(-2)).toEqual(['waiting for the lock', lastLine]);
    },
  );

  it.each([
    [
      'make',
      'c_compile_error',
      ['$ make', "cart.c:9:5: error: 'total' undeclared", 'make: *** [Makefile:4: cart.o] Error 1'],
    ],
    [
      'npm',
      'typescript_error',
      ['$ npm run build', '> tsc', TSC_ERROR, 'npm ERR! code ELIFECYCLE', 'npm ERR! errno 2'],
    ],
    [
      'Gradle',
      'kotlin_compile_error',
      [
        '$ ./gradlew check',
        'e: file:///app/Cart.kt:9:5 Unresolved reference: total',
        "Execution failed for task ':compileKotlin'.",
        'BUILD FAILED in 9s',
      ],
    ],
    [
      'docker build',
      'system_package_missing',
      [
        '$ docker build .',
        '#6 [2/4] RUN apt-get install -y libcart',
        '#6 1.204 E: Unable to locate package libcart',
        'ERROR: failed to solve: process "/bin/sh -c apt-get install -y libcart" did not complete successfully: exit code: 100',
      ],
    ],
  ])('looks through %s to the tool that failed', (_wrapper, category, script) => {
    expect(classifyScript(...script)).toMatchObject({ category, confidence: 'high' });
  });

  it('looks past a final command that only passes the result on', () => {
    const script = ['$ tsc || code=$?', TSC_ERROR, '$ echo finished', 'finished', '$ exit $code'];
    expect(classifyScript(...script)).toMatchObject({ category: 'typescript_error', confidence: 'high' });
  });

  it.each([
    [['$ tsc || code=1', TSC_ERROR], '$ exit $code'],
    [['$ tsc', TSC_ERROR, '$ rc=$?'], '$ exit $rc'],
    [['$ tsc || FAILED=true', TSC_ERROR], '$ if [ "$FAILED" ]; then exit 1; fi'],
  ])('looks past a command that passed, to the one whose result was kept: %j', (kept, last) => {
    const script = [...kept, '$ rspec', '1 example, 0 failures', last];
    expect(classifyScript(...script)).toMatchObject({ category: 'typescript_error', confidence: 'high' });
  });

  it('quotes the command whose result was kept, though no rule knows its words', () => {
    const script = ['$ ./sums.sh || code=1', 'the books are off by 3', '$ ls', 'a.txt', '$ exit $code'];
    expect(classifyScript(...script).evidence.text).toBe('the books are off by 3');
  });
});

describe("GitLab's failure reason", () => {
  it('decides when the log is empty', () => {
    expect(classify('', 'stuck_or_timeout_failure')).toMatchObject({ family: 'timeout', evidence: null });
    expect(classify('', 'script_failure')).toMatchObject({ category: 'unknown', family: 'unknown', excerpt: [] });
    expect(classify('', 'a_reason_from_the_future').category).toBe('unknown');
  });

  it('outweighs a failure in a log that just stops', () => {
    const verdict = classify(RSPEC_FAILURE.join('\n'), 'runner_system_failure');
    expect(verdict).toMatchObject({ category: 'runner_system_failure', transient: true });
    expect(verdict.runnersUp[0]?.category).toBe('rspec_failure');
  });

  it('gives way to a log that is more precise', () => {
    const log = 'ERROR: Job failed (system failure): mkdir /builds: no space left on device';
    expect(classify(log, 'runner_system_failure').category).toBe('disk_full');
  });
});

describe('with no rule', () => {
  const error = 'catalogue.csv: cannot price entry "lamp"';

  it('quotes the likeliest line and takes the family from the command', () => {
    const verdict = classifyScript('$ ./scripts/run-tests.sh', ...chatter(50), error, 'cleaning up', 'bye');
    expect(verdict).toMatchObject({ category: 'unknown', family: 'test', confidence: 'low', pattern: null });
    expect(verdict.evidence?.text).toBe(error);
    expect(verdict.excerpt).toContain(error);
  });

  it('says unknown when the command tells nothing either', () => {
    expect(classifyScript('$ ./frobnicate', 'hello')).toMatchObject({ family: 'unknown', cluster: null });
  });

  it("quotes the line above a wrapper's message, and takes the family from its target", () => {
    const verdict = classifyScript('$ make', error, 'make: *** [Makefile:9: lint] Error 1');
    expect(verdict).toMatchObject({
      category: 'make_failed',
      family: 'lint',
      confidence: 'low',
      evidence: { text: error },
    });
  });
});

describe('a log that was cut', () => {
  const cut = [
    "Job's log exceeded limit of 4194304 bytes.",
    'Job execution will continue but no more output will be collected.',
  ];

  it('says so instead of blaming what happened to be printed last', () => {
    const verdict = classify(['$ ./ci.sh', DNS_ERROR, ...cut].join('\n'));
    expect(verdict).toMatchObject({
      category: 'log_truncated',
      truncated: true,
      confidence: 'low',
      evidence: { line: 3 },
    });
  });

  it('still names a clear failure, at low confidence', () => {
    const verdict = classify([...RSPEC_FAILURE, ...cut].join('\n'));
    expect(verdict).toMatchObject({ category: 'rspec_failure', truncated: true, confidence: 'low' });
  });
});

describe("a user's category", () => {
  const withOurs = (written: object) => new RuleSet([...builtIn, userCategory('ours', written)]);
  const log = gitlabTrace({
    script: ['$ ./seed --all', 'seed: stale fixture', ...RSPEC_FAILURE],
    afterScript: ['bye now'],
  });

  it('outranks the built-in ones, which become runners-up', () => {
    const verdict = classify(log, null, withOurs({ patterns: ['stale fixture'], transient: true }));
    expect(verdict).toMatchObject({ category: 'ours', transient: true, pattern: 'stale fixture' });
    expect(verdict.runnersUp[0]?.category).toBe('rspec_failure');
  });

  it.each(['seed --all', 'bye now'])('matches "%s", outside the output of the script, only with `anywhere`', (text) => {
    expect(classify(log, null, withOurs({ patterns: [text] })).category).toBe('rspec_failure');
    expect(classify(log, null, withOurs({ patterns: [text], anywhere: true })).category).toBe('ours');
  });

  it.each(['stale$', 'stale '])('matches a line that ends in a space with /%s/', (pattern) => {
    expect(classify('seed: stale \nbye', null, withOurs({ patterns: [pattern] })).category).toBe('ours');
  });

  it('needs every pattern that must occur together', () => {
    const together = (other: string) => withOurs({ patterns: [{ match: 'Failures:', with: [other] }] });
    expect(classify(log, null, together('4 examples')).category).toBe('ours');
    expect(classify(log, null, together('5 examples')).category).toBe('rspec_failure');
  });
});
