import { describe, expect, it } from 'vitest';
import { codeEditsOf, couldAffectJob } from '../../src/model/code-edits.js';

const diffOf = (path, lines, fields = {}) => ({
  path,
  oldPath: path,
  status: 'modified',
  unread: null,
  patch: `@@ -1,3 +1,3 @@\n${lines.join('\n')}\n`,
  ...fields,
});
const couldAffect = (...diffs) => couldAffectJob(diffs, '.gitlab-ci.yml');

describe('a change cannot affect a job', () => {
  it.each([
    ['a page', 'README.md', ['-a', '+b']],
    ['a new comment', 'src/tax.py', [' def total():', '+    # Rounds per line.', '     return 1']],
    ['a comment after code', 'src/tax.ts', ['-const a = 1;', '+const a = 1; // why']],
    ['the middle of a block comment', 'Tax.java', ['  * Adds tax.', '- * Old.', '+ * New.', '  */', ' int a;']],
    ['a docstring', 'tax.py', [' def total():', '+    """Adds tax."""', '     return 1']],
    ["Ruby's block comment", 'tax.rb', ['+=begin', '+Adds tax', '+=end', ' def total']],
    ['a wrapped call', 'tax.py', ['-a = f(1,2)', '+a = f(', '+    1, 2', '+)', '+']],
    ['indentation in braces', 'tax.go', ['-  return 1', '+\treturn 1']],
    ['line endings', 'tax.py', ['-a = 1\r', '+a = 1']],
    ['a comment in the CI file', '.gitlab-ci.yml', [' test:', '+  # Slow.', '   script: make']],
  ])('with %s', (_, path, lines) => {
    expect(couldAffect(diffOf(path, lines))).toBe(false);
  });
});

describe('a change could affect a job', () => {
  it.each([
    ['code that is commented out', 'tax.js', ['-round();', '+// round();']],
    ['a block comment around code', 'tax.js', ['+/*', ' round();', '+*/']],
    ['spacing in a string', 'tax.js', ['-say("a b")', '+say("a  b")']],
    ['a comment mark in a string', 'tax.py', ['-color = "a #fff"', '+color = "a #000"']],
    ["Python's indentation", 'tax.py', [' if a:', '     b()', '-    c()', '+c()']],
    ["YAML's indentation", 'app.yml', [' a:', '-  b: 1', '+b: 1']],
    ['a space in a shell assignment', 'run.sh', ['-a=1', '+a = 1']],
    ['a preprocessor line', 'tax.c', ['+#define ROUND 1']],
    ['a comment that the compiler obeys', 'tax.go', ['+//go:build linux']],
    ['swapped lines', 'tax.js', ['-a();', ' b();', '+a();']],
    ['spacing in a file of unknown syntax', 'test/out.golden', ['-a b', '+a  b']],
    ["a page among a test's data", 'test/fixtures/page.md', ['-a', '+b']],
  ])('with %s', (_, path, lines) => {
    expect(couldAffect(diffOf('README.md', ['+a']), diffOf(path, lines))).toBe(true);
  });

  it.each([
    ['was not read', { patch: '', unread: 'too_large' }],
    ['renames a file', { status: 'renamed' }],
  ])('if its diff %s', (_, fields) => {
    expect(couldAffect(diffOf('tax.py', ['+# Why.'], fields))).toBe(true);
  });
});

it('keeps only the hunks that edit code', () => {
  const code = '@@ -9 +10 @@\n-a = 1\n+a = 2\n';

  expect(codeEditsOf(diffOf('tax.py', [], { patch: `@@ -1,0 +1 @@\n+# Why.\n${code}` })).patch).toBe(code);
});
