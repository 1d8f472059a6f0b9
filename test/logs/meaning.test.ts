import { describe, expect, it } from 'vitest';
import { loadClassifier } from '../../dist/index.js';
import { classify, classifyScript, gitlabTrace } from './logs.js';

const runnerSays = (lastLine) => classify(gitlabTrace({ script: [], lastLine }));

describe('a fault in the set-up', () => {
  it.each([
    'Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?',
    'error during connect: Get "https://docker:2376/_ping": dial tcp: lookup docker: no such host',
    'Error: connect ECONNREFUSED 127.0.0.1:3000',
    'Error: connect ECONNREFUSED ::1:5432',
    'adb: no devices/emulators found',
    'psql: error: connection to server at "localhost" (::1), port 5432 failed: Connection refused',
    'Could not connect to Redis at 127.0.0.1:6379: Connection refused',
    'curl: (6) Could not resolve host: api',
    'psycopg2.OperationalError: could not translate host name "postgres" to address: Name or service not known',
    'qemu-system-x86_64: failed to initialize kvm: No such file or directory',
  ])('is not transient: %s', (line) => {
    const verdict = classifyScript('$ ./ci.sh', line);
    expect(verdict).toMatchObject({ transient: false, evidence: { text: line } });
    expect(verdict.category).not.toBe('unknown');
    expect(verdict.advice).not.toMatch(/^Retry/);
  });

  it.each([
    'Error: connect ECONNREFUSED 203.0.113.7:443',
    'curl: (6) Could not resolve host: api.example.com',
    'fatal: unable to access: Could not resolve host: gitlab.example.com',
    'ssh: Could not resolve hostname git.example.com: Temporary failure in name resolution',
    'Error: failed to lookup address information: Try again',
    'Cannot connect to the Docker daemon at tcp://build-7.example.com:2376. Is the docker daemon running?',
  ])('is told from an outage: %s', (line) => {
    expect(classifyScript('$ ./ci.sh', line).transient).toBe(true);
  });
});

describe("the runner's own failures", () => {
  it.each([
    ['(system failure): prepare environment: setting up build pod: Pod "a" is invalid: spec.containers[0].name', false],
    [
      '(system failure): prepare environment: waiting for pod running: pod sandbox creation failed: cni not ready',
      true,
    ],
    ['(system failure): pod "ci/a" is being deleted', true],
    [': no Docker image specified to run the build in', false],
    [': failed to create container configuration: user "0" is not an allowed user: [1000]', false],
    [': adding cache volume: set volume permissions: waiting for permission container to finish: exit code 1', true],
    [': words that no runner has printed yet', true],
  ])('ERROR: Job failed %s', (message, transient) => {
    const line = `ERROR: Job failed${message.startsWith('(') ? ' ' : ''}${message}`;
    expect(runnerSays(line)).toMatchObject({ family: 'runner', transient, evidence: { text: line } });
  });
});

describe('the command gives the meaning', () => {
  it.each([
    ['./run-tests.sh', 'FAIL cart adds an item', 'test'],
    ['./scripts/check-headers.sh', 'FAIL src/cart.c', 'lint'],
    ['./ci/security-scan.sh', 'image cart:1 ... FAILED', 'lint'],
    ['./ci.sh', 'FAIL: de.json is missing 3 keys', 'lint'],
    ['./ci.sh', 'FAILED: 3 policy violations', 'lint'],
    ['./deploy.sh staging', 'FAILED: region west', 'deploy'],
    ['curl -f https://example.com/cart.tgz', 'curl: (22) The requested URL returned error: 404', 'dependency'],
    ['curl -f -X POST https://example.com/hook', 'curl: (22) The requested URL returned error: 404', 'config'],
  ])('`%s` printing %j is %s', (command, line, family) => {
    expect(classifyScript(`$ ${command}`, line)).toMatchObject({ family, evidence: { text: line } });
  });

  it.each([
    ['[ -d public ]', 1, 'config'],
    ['test -n "$DEPLOY_KEY"', 1, 'config'],
    ['command -v protoc', 1, 'config'],
    ['nc -z db 5432', 1, 'network'],
    ['git diff --quiet', 1, 'lint'],
    ['curl -sf https://example.com/health', 7, 'network'],
    ['curl -sf https://example.com/health', 22, 'network'],
    ['timeout 60 ./import.sh', 124, 'timeout'],
    ['grep -q ready status.txt', 1, 'test'],
    ['./something', 1, 'unknown'],
  ])('`%s` is quoted itself when it exits with %i in silence', (command, code, family) => {
    const trace = gitlabTrace({
      script: ['$ ls', 'a', `$ ${command}`],
      lastLine: `ERROR: Job failed: exit code ${code}`,
    });
    expect(classify(trace)).toMatchObject({ family, evidence: { text: `$ ${command}` } });
  });

  it('quotes the last command that a traced script ran', () => {
    expect(classifyScript('$ ./ci.sh', '+ cd out', '+ cmp -s a b').evidence?.text).toBe('+ cmp -s a b');
  });

  it('quotes what was said before a bare `exit 1`', () => {
    const verdict = classifyScript('$ echo "The region must be specified"', 'The region must be specified', '$ exit 1');
    expect(verdict).toMatchObject({ family: 'config', evidence: { text: 'The region must be specified' } });
  });
});

describe('a message that no tool rule knows', () => {
  it.each([
    ['denied: your account may not push here', 'auth'],
    ['error pushing image: PUT https://example.com/v2/a/manifests/1: MANIFEST_INVALID: manifest invalid', 'deploy'],
    ['Error: cannot re-exec process', 'config'],
    ['Service did not become healthy in 120 seconds', 'timeout'],
    ['Gave up waiting for the database', 'timeout'],
    ['wait-for-it.sh: timeout occurred after waiting 15 seconds for db:5432', 'timeout'],
    ["bash: line 3: export: `1A=b': not a valid identifier", 'config'],
    ['bash: line 3: $OUT: ambiguous redirect', 'config'],
    ["cp: target 'b' is not a directory", 'config'],
    ['bash: ligne 3: cmake : commande introuvable', 'config'],
    ['cp: impossible d’évaluer « a »: Aucun fichier ou dossier de ce type', 'config'],
    ['tar: a: 写入失败: 设备上没有空间', 'resources'],
    ['mv: Verschieben von a nicht möglich', 'config'],
    ['fatal: Authentifizierung fehlgeschlagen', 'auth'],
    ['cart.c:3:1: Fehler: »x« nicht deklariert', 'build'],
    ['Problem: conflicting requests', 'dependency'],
    ['[publish] the account is not authorised for this channel', 'auth'],
    ['upload: monthly quota exceeded', 'resources'],
  ])('%j is %s', (line, family) => {
    const verdict = classifyScript('$ ./ci.sh', 'Starting', line);
    expect(verdict).toMatchObject({ family, evidence: { text: line } });
    expect(verdict.category).not.toBe('unknown');
  });

  it('is read inside a wrapper and an uncaught exception', () => {
    const exception = ['Traceback (most recent call last):', '  File "a.py", line 1', 'RuntimeError: login failed'];
    expect(classifyScript('$ python a.py', ...exception).family).toBe('auth');
    expect(classifyScript('$ make docs', 'please log in first', 'make: *** [docs] Error 1').family).toBe('auth');
  });

  it("takes its family from the job's name or stage, unless the command says more", async () => {
    const classifier = await loadClassifier();
    const familyOf = async (command, hints) =>
      (await classifier.classify(gitlabTrace({ script: [`$ ${command}`, 'the moon is full'] }), hints)).family;
    expect(await familyOf('./ci.sh', {})).toBe('unknown');
    expect(await familyOf('./ci.sh', { jobName: 'rspec 3/8', stage: 'build' })).toBe('test');
    expect(await familyOf('./ci.sh', { jobName: 'container_scanning', stage: 'test' })).toBe('lint');
    expect(await familyOf('./ci.sh', { jobName: 'west', stage: 'production' })).toBe('deploy');
    expect(await familyOf('./lint.sh', { jobName: 'unit', stage: 'test' })).toBe('lint');
    await classifier.close();
  });
});

describe('a category that implies no root cause', () => {
  it.each([
    ['make: *** [all] Error 1'],
    ['Traceback (most recent call last):', 'ValueError: odd'],
    ['cat: a.txt: No such file or directory'],
  ])('offers none: %s', (...output) => {
    const verdict = classifyScript('$ ./ci.sh', ...output);
    expect(verdict.category).not.toBe('unknown');
    expect(verdict.rootCause).toBe('unknown');
  });
});

describe('a GitHub Actions step that may fail', () => {
  const step = (command, ...output) => [`##[group]Run ${command}`, 'shell: bash', '##[endgroup]', ...output];
  const EXIT = '##[error]Process completed with exit code 1.';

  it('is passed over when the job went on working', () => {
    const work = ['npm ci', 'npm run build', 'npm run seed'].flatMap((command) => step(command, 'done'));
    const log = [
      ...step('./warm.sh', 'Unable to locate credentials', EXIT),
      ...work,
      ...step('bats', 'not ok 1 a', EXIT),
    ];
    expect(classify(log.join('\n')).category).toBe('tap_failure');
  });
});
