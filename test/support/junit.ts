const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

export const passes = (count: number, classname = 'tests.test_cart') =>
  Array.from({ length: count }, (_, index) => `<testcase classname="${classname}" name="test_${index}"/>`).join('');

export function fails(id: string, ...errors: string[]): string {
  const [classname, name] = id.split('::');
  const failures = errors.map((error) => `<failure message="${escaped(error)}">${escaped(error)}</failure>`);
  return `<testcase classname="${classname}" name="${name}">${failures.join('')}</testcase>`;
}

export const suite = (cases: string, attributes = 'name="pytest"') => `<testsuite ${attributes}>${cases}</testsuite>`;
export const junit = (...suites: string[]) => `<?xml version="1.0"?><testsuites>${suites.join('')}</testsuites>`;

export const FLAKY = 'tests.test_mail::test_send';
export const TIMEOUT = 'TimeoutError: no reply after 5.02s';
export const ENTRY = {
  test: FLAKY,
  error: TIMEOUT,
  issue: 'https://gitlab.example.com/acme/app/-/issues/7',
  owner: '@ada',
  expires: '2999-01-30',
  suiteSize: 20,
};
/** A whole run in which only the listed test fails. */
export const FLAKED = junit(suite(fails(FLAKY, TIMEOUT) + passes(19)));
