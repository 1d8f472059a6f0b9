import { describe, expect, it } from 'vitest';
import { committedIn } from '../../src/diagnosis/judge/moves/committed.js';
import { describeInputs } from '../../src/diagnosis/judge/moves/compare-inputs.js';
import { passedDate } from '../../src/diagnosis/judge/moves/passed-dates.js';
import { pointersOf } from '../../src/diagnosis/judge/moves/points-at.js';
import { inputRules } from '../../src/rules/input-rules.js';

function inputOf(written, fields = {}) {
  const [source, name, from = '1.0.0', to = '2.0.0'] = written.split(' ');
  return { ...describeInputs([{ source, name, versions: [to], ...fields }], inputRules())[0], from, to };
}

describe('a failure points at a package', () => {
  const SITE = '/usr/lib/python3.12/site-packages';
  it.each([
    [
      'error',
      'python PyYAML',
      "TypeError: load() missing 1 required positional argument: 'Loader'",
      ['>   return yaml.load(text)'],
    ],
    ['error', 'python Pillow', "AttributeError: module 'PIL.Image' has no attribute 'ANTIALIAS'"],
    ['error', 'python python-dateutil', "ModuleNotFoundError: No module named 'dateutil.tz'"],
    ['error', 'python PyJWT', "AttributeError: module 'jwt' has no attribute 'ExpiredSignature'"],
    ['error', 'python setuptools', "ModuleNotFoundError: No module named 'pkg_resources'"],
    ['error', 'python numpy', 'AttributeError: `np.float_` was removed in the NumPy 2.0 release.'],
    ['error', 'npm @acme/ui', "Error: Cannot find module '@acme/ui/button'"],
    ['error', 'npm date-fns', 'TypeError: (0 , _dateFns.parse) is not a function'],
    ['error', 'ruby activesupport', 'uninitialized constant ActiveSupport::LoggerThreadSafeLevel::Logger'],
    ['error', 'go example.com/acme/go-redis/v9', './cache.go:9:2: undefined: redis.Ring'],
    ['error', 'maven org.yaml:snakeyaml', "java.lang.NoSuchMethodError: 'void org.yaml.snakeyaml.Yaml.<init>()'"],
    ['error', 'system libssl3', 'curl: error while loading shared libraries: libssl.so.3: cannot open'],
    ['error', 'tool ruby', 'Your Ruby version is 2.0.0, but your Gemfile specified 1.0.0'],
    ['stack', 'python pydantic', 'ValueError: bad', ['app/a.py:3: in f', `${SITE}/pydantic/main.py:9: ValueError`]],
    ['stack', 'npm ws', 'Error: bad', ['  at f (/app/node_modules/ws/lib/a.js:1:2)', '  at g (/app/a.js:1:2)']],
    [null, 'python redis', "KeyError: 'redis'"],
    [null, 'python requests', 'AssertionError: 3 requests failed'],
    [null, 'npm ms', "TypeError: Cannot read properties of undefined (reading 'ms')"],
    [null, 'python flask', "KeyError: 'vat'", [`${SITE}/flask/app.py:9: in dispatch`, 'app/tax.py:41: KeyError']],
    [
      null,
      'python urllib3',
      'assert 1 == 2',
      ['a.py:3: AssertionError', `  ${SITE}/urllib3/a.py:3: DeprecationWarning: x`],
    ],
    [null, 'npm chai', 'AssertionError: expected 1', ['  at f (/app/node_modules/chai/lib/a.js:1:2)']],
    [null, 'maven com.acme:utils', 'java.lang.IllegalStateException', ['\tat com.acme.tax.Tax.total(Tax.java:4)']],
    ['error', 'npm chalk', "error: 'chalk.red is not a function'"],
    ['error', 'system jq', 'jq: unrecognized option --argfile'],
    [null, 'system jq', 'report.sh: unrecognized option --jq'],
    [
      'error',
      'maven com.example:text-utils',
      'Page.java:[4,31] cannot find symbol',
      ['[ERROR]   location: class com.example.text.Slugs'],
    ],
    [
      null,
      'maven com.example:text-utils',
      'Page.java:[4,31] cannot find symbol',
      ['[ERROR]   location: class com.example.app.Page'],
    ],
    [
      'stack',
      'go example.com/slugger',
      'panic: assignment to entry in nil map',
      [
        '\t/usr/lib/go-1.19/src/runtime/panic.go:884 +0x212',
        '\t/go/pkg/mod/example.com/slugger@v0.4.1/s.go:2',
        '\t/builds/acme/app/a_test.go:3 +0x28',
      ],
    ],
    [null, 'system make', "Error: Cannot find module 'make'"],
  ])('%s: %s in %s', (evidence, written, error, excerpt = []) => {
    const input = inputOf(written);
    expect(pointersOf({ errors: [error], excerpt }, [input])(input)?.evidence ?? null).toBe(evidence);
  });

  it.each([
    ['dependant', "TypeError: Client.__init__() got an unexpected keyword argument 'proxies'"],
    [null, 'RuntimeError: 404 Not Found'],
  ])('through one that needs it: %s for %s', (evidence, error) => {
    const inputs = [inputOf('python httpx', { neededBy: ['api-client'] }), inputOf('python api_client')];
    const excerpt = [`  File "${SITE}/api_client/base.py", line 3, in __init__`];
    expect(pointersOf({ errors: [error], excerpt }, inputs)(inputs[0])?.evidence ?? null).toBe(evidence);
  });
});

describe('a commit is behind a move', () => {
  it.each([
    [true, 'python MarkupSafe', 'requirements.txt', '-markupsafe==1.0.0\n+markupsafe==2.0.0'],
    [true, 'python MarkupSafe', 'requirements.txt', '-MarkupSafe<2\n+MarkupSafe'],
    [true, 'python MarkupSafe', 'poetry.lock', ' name = "markupsafe"\n-version = "1.0.0"\n+version = "2.0.0"'],
    [true, 'npm ws', 'package-lock.json', null],
    [
      true,
      'maven org.yaml:snakeyaml',
      'pom.xml',
      '-<yaml.version>1.0.0</yaml.version>\n+<yaml.version>2.0.0</yaml.version>',
    ],
    [true, 'image python 3.11 3.12', '.gitlab-ci.yml', '-image: python:3.11\n+image: python:3.12'],
    [true, 'tool node 20.1.0 22.3.0', '.nvmrc', '-20\n+22'],
    [false, 'npm ws', 'package.json', '-  "ws": "*"\n+  "ws": "*",\n+  "zod": "^4.1.0"'],
    [false, 'npm ws', 'Gemfile.lock', null],
    [false, 'python flask', 'requirements.txt', '-flask-login==1.0.0.1\n+flask-login==2.0.0.1'],
    [false, 'python MarkupSafe', 'requirements.txt', '+# MarkupSafe 2.0.0 is coming'],
    [false, 'python MarkupSafe', 'CHANGELOG.md', '+MarkupSafe 2.0.0'],
    [false, 'image python:3.12 sha256:aa sha256:bb', '.gitlab-ci.yml', '+lint:\n+  image: python:3.12'],
  ])('%s: %s with %s %j', (expected, written, path, lines) => {
    const diff = {
      path,
      oldPath: path,
      status: 'modified',
      patch: lines ? `@@ -1 +1 @@\n${lines}\n` : '',
      unread: null,
    };
    expect(committedIn([diff], '.gitlab-ci.yml')(inputOf(written)) === diff).toBe(expected);
  });
});

describe('a date that passed overnight', () => {
  const at = (time) => Date.parse(`${time}Z`);
  const night = {
    passedAt: at('2026-12-31T22:00'),
    failedFrom: at('2027-01-01T08:00'),
    failedUntil: at('2027-01-01T08:05'),
  };
  it.each([
    ['2026-12-31', 'assert datetime.date(2027, 1, 1) <= datetime.date(2026, 12, 31)'],
    ['2027-01-01', 'Error: the coupon expired on 2027-01-01'],
    ['2027-01-01 03:10 UTC', 'certificate has expired: notAfter=Jan  1 03:10:00 2027 GMT'],
    ['2027-01-01', "expected '© 2027' to equal '© 2026'"],
    ['2026-12-31', 'expected true', 'const end = new Date(2026, 11, 31);'],
    ['2026-12-31', 'expected true', 'LocalDate.of(2026, Month.DECEMBER, 31)'],
    ['2027-01-01', 'expected true', "ends_at: '2027-01-01T00:00:00Z'"],
    [null, "expected 'Invoice of 2027-01-01: 10' to equal 'Invoice of 2027-01-01: 12'"],
    [null, '2027-01-01 08:01:02 ERROR the token is not valid'],
    [null, 'the coupon expired on 2026-12-01'],
    [null, 'expected true', "ends_at: '2027-06-01'"],
  ])('%s for %s %s', (date, error, source = '') => {
    expect(passedDate({ errors: [error], excerpt: [] }, [source], night)?.date ?? null).toBe(date);
  });
});
