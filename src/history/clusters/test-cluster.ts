import { hash } from 'node:crypto';
import { maskGenerated } from '../../logs/redact/generated.js';
import { ANY_MASK, MASK } from '../../model/redacted.js';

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
  // A masked value is a parameter too. An id that version 0.1 stored may still hold one in the open.
  const plain = maskGenerated(testId, MASK).replace(ANY_MASK, '%');
  const key = PARAMETERS.reduce((text, [pattern, mask]) => text.replace(pattern, mask), plain);
  return { id: `${TEST_ALGORITHM}/${hash('sha256', key).slice(0, 32)}`, key };
}
