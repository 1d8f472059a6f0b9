import { hash } from 'node:crypto';

/** Part of every id. Raise it with any change that gives a test another key. */
export const TEST_ALGORITHM = 'testname-v1';

/** How frameworks write a test's parameters. */
const PARAMETERS: [RegExp, string][] = [
  // pytest and JUnit; RSpec's `file[1:2]` names an example, and stays.
  [/(?<!\.rb)\[.+\]/s, '[%]'],
  [/(?<=\w)\(.+\)/s, '(%)'],
  [/(?<=(?:^|::|[. ])Test\w*\/).+/s, '%'],
  [/(?<= with data set ).+/s, '%'],
  [/(?<=\w\/| #)\d+$/, '%'],
];

/** The cluster of a test and its siblings with other parameters. The key has `%` where those differ. */
export function testCluster(testId: string): { id: string; key: string } {
  const key = PARAMETERS.reduce((text, [pattern, mask]) => text.replace(pattern, mask), testId);
  return { id: `${TEST_ALGORITHM}/${hash('sha256', key).slice(0, 32)}`, key };
}
