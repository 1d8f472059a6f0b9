import { describe, expect, it } from 'vitest';
import { classify, classifyScript, gitlabTrace } from './logs.js';

const verdictOf = (log: string) => classifyScript(...log.split('\n'));
const CURL_503 = 'curl: (22) The requested URL returned error: 503';

describe("a runner's error", () => {
  const lost = 'ERROR: Job failed (system failure): Error response from daemon: No such container: 4f2a';
  const endingIn = (script: string, lastLine = lost, afterScript?: string[]) =>
    gitlabTrace({ script: script.split('\n'), lastLine, ...(afterScript && { afterScript }) });

  it.each([
    ["a compiler's error", '$ cargo build\nerror[E0425]: cannot find value `vat`\nerror: could not compile `app`'],
    ["a wrapper's last word", '$ make\nprices.csv has two headers\nmake: *** [Makefile:2: all] Error 1'],
    ["a checker's finding", '$ cargo fmt --check\nDiff in src/main.rs:1:\n-fn main(){\n+fn main() {'],
    ['an exception', '$ python a.py\nTraceback (most recent call last):\n  File "a.py", line 1\nKeyError: \'vat\''],
  ])('is not the cause after %s', (_, script) => {
    for (const reason of [null, 'runner_system_failure']) {
      const { transient, category } = classify(endingIn(script), reason);
      expect({ transient, category }).toEqual({ transient: false, category: verdictOf(script).category });
    }
  });

  it('is not the cause after an error that no rule knows, once `after_script` has begun', () => {
    const verdict = classify(endingIn('$ ./ci.sh\nERROR: two regions share a name', lost, ['$ ./collect.sh']));
    expect(verdict).toMatchObject({ transient: false, evidence: { text: 'ERROR: two regions share a name' } });
  });

  it("is not the cause in a step of GitHub's that had failed", () => {
    const step = ['##[group]Run pytest', '##[endgroup]', 'FAILED a.py::test_a - assert 1 == 2', '1 failed in 2.0s'];
    const stop = ['##[error]The runner has received a shutdown signal.', '##[error]The operation was canceled.'];
    expect(classify([...step, ...stop].join('\n'))).toMatchObject({ category: 'pytest_failure', transient: false });
  });

  it('is the cause where it took the script down', () => {
    const verdict = classify(endingIn('$ make\nmake: *** [Makefile:2: all] Error 143'), 'runner_system_failure');
    expect(verdict).toMatchObject({ family: 'runner', transient: true });
  });

  it('counts a timeout against `after_script` only if the script had ended', () => {
    const script = "$ tsc\na.ts(1,7): error TS2304: Cannot find name 'vat'.";
    const timeout = 'ERROR: Job failed: execution took longer than 1h0m0s seconds';
    const familyOf = (trace: string) => classify(trace, 'job_execution_timeout').family;
    expect(familyOf(endingIn(script, timeout, ['$ ./collect.sh']))).toBe('build');
    expect(familyOf(endingIn(script, timeout))).toBe('timeout');
  });
});

describe('a network error', () => {
  it.each([
    [
      "in a scanner's list",
      '$ ./dast.sh\nAlert: error page\n\thttps://a.example.com/x (500 Internal Server Error)\n2 alerts',
    ],
    ["in a scanner's table", '$ ./dast.sh\n| /orders | GET | 502 Bad Gateway |\n1 finding'],
    ["as a scanner's evidence", '$ ./dast.sh\nError disclosure\n  Evidence: HTTP/1.1 500 Internal Server Error'],
    [
      'that is one of several attempts',
      '$ ./scan.sh\ncannot read the image:\n* podman: dial unix: connection refused\n* remote: tag 1.4 is not known',
    ],
    ['among the replies that a script lists', '$ ./scan.sh\nGET /a -> 200 OK\nGET /b -> 500 Internal Server Error'],
    ['in a diff', '$ ./ci.sh\n--- a/api.md\n+++ b/api.md\n@@ -1 +1,2 @@\n Errors\n+503 Service Unavailable'],
    [
      'of a notice that follows the failure',
      `$ ./a.py || curl -f "$HOOK"\nTraceback (most recent call last):\nKeyError: 'vat'\n${CURL_503}`,
    ],
    ['that another error follows', `$ ./ci.sh\n${CURL_503}\nerror: two regions share the name eu-9`],
  ])('%s is not transient', (_, log) => {
    expect(verdictOf(log).transient).toBe(false);
  });

  it.each([
    [
      'the file that never came',
      `$ ./ci.sh\n${CURL_503}\ngzip: stdin: unexpected end of file\ntar: Child returned status 1`,
    ],
    [
      "an image scanner's local attempts",
      '$ trivy image a\n* containerd error: socket not found\n* remote error: GET https://r.example.com/v2/: 502 Bad Gateway',
    ],
    ['a failure without a reason of its own', `$ ./ci.sh\n${CURL_503}\nERROR: setup failed`],
    [
      'attempts that all met the outage',
      '$ ./ci.sh\n- a.example.com: connection refused\n- b.example.com: 502 Bad Gateway',
    ],
  ])('stays transient beside %s', (_, log) => {
    expect(verdictOf(log).transient).toBe(true);
  });
});

describe("a server's error", () => {
  const curl = (host: string) => verdictOf(`$ curl -f https://${host}/a.tgz\n${CURL_503}`);

  it('has one cluster for a host, whatever the client, the code and the path', () => {
    const npm = verdictOf(
      '$ npm ci\nnpm error code E502\nnpm error 502 Bad Gateway - GET https://ci:hunter2hunter2@files.example.com/b',
    );
    expect(npm.reason).toBe('Server error from files.example.com');
    expect(npm.failures?.[0]?.cluster).toBe(curl('files.example.com').cluster);
    expect(curl('cache.example.com').cluster).not.toBe(npm.cluster);
  });

  it('is known by the command where the log names no host', () => {
    expect(verdictOf(`$ curl -f "$HOOK"\n${CURL_503}`).reason).toBe('Server error\n(curl -f "$HOOK")');
    expect(verdictOf('$ npm ci\nnpm error code E503').cluster).toMatch(/^reason-/);
  });
});
