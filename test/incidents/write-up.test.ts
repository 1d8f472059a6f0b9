import { expect, it } from 'vitest';
import { followUpLinks } from '../../src/incidents/follow-up-links.js';
import { ownWords, saysSomething } from '../../src/incidents/write-up.js';

const isWriteUp = (body) => saysSomething(ownWords(body, 'rca-bot'));

it.each([
  'looking',
  'On it!',
  "I'm looking into the rspec failure now, will update soon :eyes:",
  'I’ll take a look after lunch',
  'Thanks @ada, fixed in !12',
  'cc @ada @team/backend',
  '/assign @ada\n/label ~"needs more work here"',
  '@rca-bot category disk full again',
  '> what broke, and what would prevent it?\n\n+1',
  'https://gitlab.example.com/acme/app/-/issues/3',
])('%j is no write-up', (body) => expect(isWriteUp(body)).toBe(false));

it.each([
  'A factory leaked a user.',
  'Looking at the log, the cache key lacks the lockfile.',
  'Checking out the submodule fails because the deploy token expired on Monday',
  'キャッシュのキーにロックファイルが含まれていなかった。',
])('%j is a write-up', (body) => expect(isWriteUp(body)).toBe(true));

it('finds follow-ups by address and by reference, and not in code or on another GitLab', () => {
  const body = `Pipeline #7 failed at \`User#1 #2\`. See #3, app#4, acme/api!5, (https://git.example.com/acme/api/-/work_items/6#note_1),
    [#9](https://git.example.com/acme/api/-/issues/6) and https://other.example.com/acme/api/-/issues/8#9.`;
  const links = followUpLinks([{ body, createdAt: 0 }], 'acme/incidents', ['https://git.example.com']);

  expect(links.map(({ kind, projectPath, iid }) => `${kind} ${projectPath} ${iid}`)).toEqual([
    'issue acme/api 6',
    'issue acme/incidents 3',
    'issue acme/app 4',
    'merge_request acme/api 5',
  ]);
});
