import { describe, expect, it } from 'vitest';
import { classify, classifyScript, gitlabTrace, RSPEC_FAILURE } from './logs.js';

const lines = (text) => text.trim().split('\n');
const quoted = (verdict) => verdict.evidence?.text.trim();

describe('a harmless side error', () => {
  it.each([
    'WARNING: could not fetch timings: Unable to locate credentials',
    'telemetry: An error occurred (AccessDenied) when calling the PutObject operation (ignored)',
    'Could not connect to Redis at cache.example.com:6379, continuing without a cache',
    'time="12:00" level=warning msg="fatal: Authentication failed for https://example.com/stats.git"',
    'Host key verification failed.\nContinuing without the mirror',
  ])('does not outrank the failure: %s', (aside) => {
    const verdict = classifyScript('$ ./run-tests.sh', ...lines(aside), 'running', 'ERROR: case 7 gave 3, not 4');
    expect(verdict).toMatchObject({
      family: 'test',
      transient: false,
      evidence: { text: 'ERROR: case 7 gave 3, not 4' },
    });
  });

  it('still counts when nothing else went wrong', () => {
    expect(classifyScript('$ ./sync.sh', 'WARNING: Unable to locate credentials').family).toBe('auth');
  });
});

describe('a later consequence', () => {
  const COMPILE_ERROR = "src/cart.c:9:5: error: 'total' undeclared";

  it.each([
    ['$ cp build/cart /out', "cp: cannot stat 'build/cart': No such file or directory"],
    ['$ ./build/cart --version', 'bash: line 9: ./build/cart: No such file or directory'],
    ['$ docker push cart:ci', 'An image does not exist locally with the tag: cart'],
    ['$ test -x build/cart'],
  ])('gives way to the failure that was swallowed before `%s`', (...later) => {
    const verdict = classifyScript('$ make | tee build.log', COMPILE_ERROR, 'make: *** [cart] Error 1', ...later);
    expect(verdict).toMatchObject({ category: 'c_compile_error', evidence: { text: COMPILE_ERROR } });
  });

  it('gives way to the download that failed', () => {
    const script = ['$ curl -o a.zip "$URL" || true', 'curl: (6) Could not resolve host: files.example.com'];
    const verdict = classifyScript(
      ...script,
      '$ unzip a.zip',
      'unzip:  cannot find or open a.zip, a.zip.zip or a.zip.ZIP.',
    );
    expect(verdict).toMatchObject({ category: 'dns_failure', transient: true });
  });

  it('stands when the earlier command recovered', () => {
    const verdict = classifyScript(
      '$ ./build.sh',
      COMPILE_ERROR,
      'BUILD SUCCESS',
      '$ cp a b',
      "cp: cannot stat 'a': No such file or directory",
    );
    expect(verdict.category).toBe('file_not_found');
  });

  it("is not the script's attempt to upload the report of a failed run", () => {
    expect(classifyScript(...RSPEC_FAILURE, 'Uploading the report', 'Unable to locate credentials').category).toBe(
      'rspec_failure',
    );
  });
});

describe("a runner's error", () => {
  const LOST = 'ERROR: Job failed (system failure): pod "ci/job-1" is disrupted: reason "EvictionByEvictionAPI"';

  it.each([null, 'runner_system_failure'])('after the script had failed is not the cause (reason %s)', (reason) => {
    const trace = gitlabTrace({ script: RSPEC_FAILURE, afterScript: ['$ ./collect.sh'], lastLine: LOST });
    expect(classify(trace, reason)).toMatchObject({ category: 'rspec_failure', transient: false });
  });

  it('in the middle of the script is the cause', () => {
    const trace = gitlabTrace({ script: ['$ bundle exec rspec', '..F..'], lastLine: LOST });
    expect(classify(trace)).toMatchObject({ category: 'runner_lost', transient: true });
  });
});

describe('a test that passed on retry', () => {
  it.each([
    [
      '$ gotestsum --rerun-fails\n--- FAIL: TestFlaky (0.1s)\n--- FAIL: TestTotal (0.0s)\n--- PASS: TestFlaky (0.1s)\nFAIL',
      '--- FAIL: TestTotal (0.0s)',
    ],
    [
      '$ ./gradlew test\nCartTest > syncs() FAILED\nCartTest > adds() FAILED\nCartTest > syncs() PASSED\n3 tests completed, 2 failed',
      'CartTest > adds() FAILED',
    ],
    [
      `$ ./rspec.sh\n     Failure/Error: expect(mail).to be_sent\n     Failure/Error: expect(total).to eq(3)\n9 examples, 2 failures
Retrying the failing examples in a new process...\n     Failure/Error: expect(total).to eq(3)\n2 examples, 1 failure`,
      'Failure/Error: expect(total).to eq(3)',
    ],
    [
      `$ npx playwright test\n  1) a.spec.ts:3:1 › syncs ───\n  2) b.spec.ts:9:1 › adds ───
  1 failed\n    b.spec.ts:9:1 › adds ───\n  1 flaky\n    a.spec.ts:3:1 › syncs ───\n  4 passed (9s)`,
      '2) b.spec.ts:9:1 › adds ───',
    ],
  ])('is not quoted: %#', (script, line) => {
    expect(quoted(classifyScript(...lines(script)))).toBe(line);
  });

  it('leaves the verdict to what failed afterwards', () => {
    const first = ['FAILED tests/a.py::test_sync - assert 0', '1 failed, 3 passed in 1.0s'];
    const rest = ['Re-running failed tests', '1 passed in 0.2s', 'Unable to locate credentials'];
    expect(classifyScript('$ ./ci.sh', ...first, ...rest).family).toBe('auth');
  });
});

describe('a banner or an outer exception', () => {
  it.each([
    [
      "* What went wrong:\nExecution failed for task ':pack'.\n> A failure occurred while executing Pack\n   > Two entries are called a.txt\n* Try:\nBUILD FAILED in 2s",
      '> Two entries are called a.txt',
    ],
    [
      '* What went wrong:\nThe stamp file is from the future.\n\n* Try:\nBUILD FAILED in 2s',
      'The stamp file is from the future.',
    ],
    [
      'Exception in thread "main" java.lang.RuntimeException: start-up\n\tat a.B.c(B.java:1)\nCaused by: a.Oops: outer\n\tat a.B.d(B.java:2)\nCaused by: java.lang.ArithmeticException: / by zero\n\t... 2 more',
      'Caused by: java.lang.ArithmeticException: / by zero',
    ],
    [
      `Traceback (most recent call last):\n${'  File "a.py", line 1, in f\n    f()\n'.repeat(2)}ZeroDivisionError: division by zero\n
The above exception was the direct cause of the following exception:\n
Traceback (most recent call last):\n${'  File "a.py", line 2, in g\n    g()\n'.repeat(30)}RuntimeError: the export stopped`,
      'ZeroDivisionError: division by zero',
    ],
    [
      'Error: the export stopped\n    at run (a.js:1:1) {\n  [cause]: RangeError: Invalid array length\n      at f (a.js:2:1)',
      '[cause]: RangeError: Invalid array length',
    ],
    [
      'Error: the export stopped\n\nCaused by:\n    0: reading row 3\n    1: the price is negative',
      '1: the price is negative',
    ],
    [
      "updater | 2026/01/02 03:04:05 ERROR <job_1> Error processing cart (Dependabot::Oops)\nupdater | 2026/01/02 03:04:05 ERROR <job_1> cart 2 needs tax 3\nDependabot encountered '1' error(s) during execution",
      'updater | 2026/01/02 03:04:05 ERROR <job_1> cart 2 needs tax 3',
    ],
  ])('gives way to its cause: %#', (output, line) => {
    expect(quoted(classifyScript('$ ./ci.sh', ...lines(output)))).toBe(line);
  });

  it('does not put different causes in one cluster', () => {
    const behind = (cause) =>
      classifyScript('$ gradle', '* What went wrong:', "Execution failed for task ':a'.", cause);
    expect(behind('> The stamp is stale').cluster).not.toBe(behind('> Two entries clash').cluster);
  });
});

describe("another CI system's markers in a GitLab trace", () => {
  it.each([
    'travis_time:start:0a\nDone. Your build exited with 0.',
    '##[group]Run make\n##[endgroup]\n##[error]Process completed with exit code 137.',
    '##[error]The runner has received a shutdown signal.',
    'No output has been received in the last 10m0s',
    '[Pipeline] { (Declarative: Post Actions)\nFinished: SUCCESS',
    'The job exceeded the maximum log length, and has been terminated.',
  ])('are only output: %j', (markers) => {
    const [command, ...output] = RSPEC_FAILURE;
    const verdict = classifyScript(command, ...lines(markers), ...output);
    expect(verdict).toMatchObject({ category: 'rspec_failure', confidence: 'high', truncated: false });
  });
});
