const trace = (command, lines) =>
  [`\x1b[32;1m$ ${command}\x1b[0;m`, ...lines, '\x1b[31;1mERROR: Job failed: exit code 1\x1b[0;m'].join('\n');

export const typeCheck = (...names) => ({
  name: 'types',
  log: trace(
    'tsc',
    names.map((name) => `src/${name}.ts(3,1): error TS2304: Cannot find name '${name}'.`),
  ),
});

export const UNIT_TESTS = {
  name: 'pytest',
  log: trace('pytest', [
    '=========================== short test summary info ============================',
    'FAILED tests/test_tax.py::test_total - assert 100 == 365',
    '========================= 1 failed, 12 passed in 0.31s =========================',
  ]),
};

export const SETTINGS = {
  summary: { enabled: false },
  history: { fileIssues: { enabled: true, openAt: 2, closeBelow: 1, maxPerDay: 20 } },
};

/** Uses nothing but what the first release's simulator has, so that the ids are the same in every release. */
export function failBeforeUpgrade(stage) {
  return [1, 2].map(() => stage.gitlab.pipelines.run(stage.project, [typeCheck('cart', 'vat'), UNIT_TESTS]));
}
