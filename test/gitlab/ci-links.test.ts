import { describe, expect, it } from 'vitest';
import { findChangeLinks, findCiLinks } from '../../src/gitlab/ci-links.js';

const HOST = 'https://gitlab.example.com';
const found = (text, base = HOST) =>
  findCiLinks(text, [base]).map(({ kind, projectPath, id }) => `${kind} ${projectPath} ${id}`);

describe('links to pipelines and jobs', () => {
  it.each([
    [`${HOST}/acme/app/-/pipelines/12`, 'pipeline acme/app 12'],
    [`(see ${HOST}/acme/app/pipelines/12).`, 'pipeline acme/app 12'],
    [`[#12](${HOST}/acme/sub/group/app.js/-/pipelines/12/failures "failed")`, 'pipeline acme/sub/group/app.js 12'],
    [`<${HOST}/acme/app/-/jobs/7#L120>`, 'job acme/app 7'],
    [`**${HOST}/acme/app/-/jobs/7/raw?inline=false**`, 'job acme/app 7'],
    [`_${HOST}/acme/my\\_app/builds/7_`, 'job acme/my_app 7'],
    [`|<a href="${HOST}/acme/jobs/5/-/jobs/7">job</a>|`, 'job acme/jobs/5 7'],
    ['http://GitLab.Example.com/acme/app/-/jobs/7', 'job acme/app 7'],
    ['gitlab.example.com/acme/app/-/jobs/7', 'job acme/app 7'],
    ['[job](/acme/app/-/jobs/7)', 'job acme/app 7'],
    [`[${HOST}/acme/app/-/jobs/7](${HOST}/acme/app/jobs/7)`, 'job acme/app 7'],
  ])('are found in %s', (text, link) => expect(found(text)).toEqual([link]));

  it('are kept in order', () => {
    expect(found(`${HOST}/a/b/-/jobs/2,${HOST}/a/b/-/pipelines/1`)).toEqual(['job a/b 2', 'pipeline a/b 1']);
  });

  it('are found under a sub-path, and only there', () => {
    const text = `${HOST}/git/acme/app/-/jobs/7 ${HOST}/acme/app/-/jobs/8 ${HOST}/gitx/acme/app/-/jobs/9`;
    expect(found(text, `${HOST}/git`)).toEqual(['job acme/app 7']);
  });

  it.each([
    'https://other.example.com/acme/app/-/jobs/7',
    'https://gitlab.example.com.example.com/acme/app/-/jobs/7',
    'https://notgitlab.example.com/acme/app/-/jobs/7',
    'https://example.com/gitlab.example.com/acme/app/-/jobs/7',
    `${HOST}:8443/acme/app/-/jobs/7`,
    `${HOST}/acme/app/../secret/-/jobs/7`,
    `${HOST}/acme/app/-/merge_requests/3/pipelines`,
    `${HOST}/acme/app/-/blob/main/jobs/7`,
    `${HOST}/api/v4/projects/3/jobs/7`,
  ])('do not include %s', (text) => expect(found(text)).toEqual([]));
});

it.each([
  ['/acme/app/-/merge_requests/12/diffs', [{ projectPath: 'acme/app', iid: 12 }]],
  ['/acme/app/merge_requests/12', [{ projectPath: 'acme/app', iid: 12 }]],
  ['/acme/app/-/tree/main/merge_requests/12', []],
  ['/api/v4/projects/7/merge_requests/12', []],
])('reads the merge request at %s', (path, links) => {
  expect(findChangeLinks(HOST + path, [HOST])).toEqual(links);
});
