import { describe, expect, it } from 'vitest';
import { whyLeftOut } from '../../src/quarantine/left-out.js';
import { stepsOfCommand } from '../../src/quarantine/script-steps.js';

function leftOut(command: string, files: Record<string, string>, failedAt?: string): string | undefined {
  const steps = stepsOfCommand(command.split(' '), (path) => files[path.replace(/^\.\//, '')] ?? '');
  return /keep "?(.*?)"? from running/.exec(whyLeftOut(steps, failedAt).join())?.[1];
}

describe('failed tests in a shell script', () => {
  it.each([
    ['#!/bin/bash\nset -euo pipefail\npytest \\\n  -q\nmypy .', 'mypy .'],
    ['#!/bin/sh -e\nbundle exec rspec # all\necho done\nrubocop', 'rubocop'],
    ['#!/bin/sh\npytest || exit 1\nmypy .', 'mypy .'],
    ['#!/bin/sh\npytest || { dump_logs; exit 1; }\nmypy .', 'mypy .'],
    ['#!/bin/sh\n./runner --junit out.xml && ./lint', './lint'],
    ['#!/bin/sh -e\nfor each in a b; do\n  pytest $each\ndone', 'the rest of a loop'],
    ['#!/bin/sh -e\nif [ "$CI" ]; then\n pytest -q\nelse\n pytest\nfi\nmypy .', 'mypy .'],
    ['#!/bin/sh -e\n./unit.sh\nmypy .', 'mypy .'],
    ['#!/bin/sh -e\npip install pytest junitparser\nmypy .\npytest', undefined],
    ['#!/bin/sh -e\npytest\necho "done; bye"\nrm -rf tmp\n# mypy .', undefined],
    ['#!/bin/sh\npytest\ncode=$?\nmypy .\nexit $code', undefined],
    ['#!/bin/sh -e\nset +e\npytest\nmypy .', undefined],
    ['#!/bin/sh -e\npytest || code=$?\nmypy .', undefined],
    ['#!/bin/sh -e\nif [ "$CI" ]; then\n pytest -q\nelse\n pytest\nfi', undefined],
    ['#!/bin/sh -e\ncase $1 in\n unit) pytest ;;\n lint) mypy . ;;\nesac', undefined],
    ['#!/bin/sh -e\ncat > help <<EOF\npytest\nmypy\nEOF\npytest', undefined],
    ['#!/bin/sh -e\n./ci.sh', undefined],
    ['#!/bin/sh -e\nunit() {\n  pytest\n}\nlint() {\n  mypy .\n}\nunit', undefined],
    ['#!/bin/sh -e\nunit() {\n  pytest\n}\nlint() { mypy .; }\nunit\nlint', 'lint'],
    ['#!/bin/sh -e\nunit() {\n  pytest\n}\nlint() { mypy .; }\n"$@"', undefined],
    ['#!/bin/bash -e\nfunction all {\n  pytest\n  mypy .\n}\n"$@"', 'mypy .'],
    ['#!/bin/sh -e\ntidy() {\n  rm -rf tmp\n}\npytest\ntidy', undefined],
  ])('%j leave out %s', (script, step) => {
    expect(leftOut('./ci.sh', { 'ci.sh': script, 'unit.sh': '#!/bin/sh\npytest' })).toBe(step);
  });

  it("leave out the next line only under the shell's -e", () => {
    const files = { 'ci.sh': 'pytest\nmypy .' };
    expect(leftOut('bash -eo pipefail ci.sh', files)).toBe('mypy .');
    expect(leftOut('bash ci.sh', files)).toBeUndefined();
  });
});

describe('failed tests in a Makefile', () => {
  const Makefile = `RUN := python -m pytest
.PHONY: all
all: test lint
safe: lint test
test:
\t@$(RUN) -q
lint:
\tmypy .
both:
\t$(MAKE) test
\truff check
ignored:
\t-pytest
\truff check
own:
\t./check \\
\t  --all
\t./audit
`;

  it.each([
    ['make', 'mypy .'],
    ['make -j 2 test lint', 'mypy .'],
    ['make both', 'ruff check'],
    ['make -C api all', 'mypy .'],
    ['make test CI=1', undefined],
    ['make safe', undefined],
    ['make ignored', undefined],
  ])('under %s leave out %s', (command, step) => {
    expect(leftOut(command, { Makefile, 'api/Makefile': Makefile })).toBe(step);
  });

  it('are found by the line that make names, if their runner is unknown', () => {
    expect(leftOut('make own', { Makefile }, 'Makefile:16')).toBe('./audit');
    expect(leftOut('make own', { Makefile }, 'Makefile:18')).toBeUndefined();
  });
});

it.each([
  [{ test: 'vitest run', posttest: 'tsc' }, 'tsc'],
  [{ test: 'npm run unit && npm run lint', unit: 'jest' }, 'npm run lint'],
  [{ test: 'run-s test:*', 'test:unit': 'jest', 'test:types': 'tsc' }, 'npm run test:types'],
  [{ test: 'npm-run-all lint unit', unit: 'jest', lint: 'tsc' }, undefined],
  [{ test: 'vitest run', pretest: 'tsc' }, undefined],
])('failed tests in the npm scripts %j leave out %s', (scripts, step) => {
  expect(leftOut('npm test', { 'package.json': JSON.stringify({ scripts }) })).toBe(step);
});

it.each([
  ['pytest; ./audit', './audit'],
  ['rc=0; ./audit || rc=1; pytest || rc=1; exit $rc', './audit'],
  ['run-p unit audit', 'npm run audit'],
  ['concurrently -n a,b npm:unit "./audit --all"', './audit --all'],
  ['pytest; rc=$?; ./upload; exit $rc', undefined],
  ['pytest; rc=$?; ./upload; [ $rc = 0 ]', undefined],
  ['pytest || pytest --lf', undefined],
  ['./audit && pytest', undefined],
])('the exit code of %j may be that of %s', (line, step) => {
  const read = () => JSON.stringify({ scripts: { unit: 'jest', audit: './audit' } });
  const reasons = whyLeftOut(stepsOfCommand(['sh', '-c', line], read));
  expect(reasons).toEqual(step ? [expect.stringContaining(`may be that of "${step}"`)] : []);
});
