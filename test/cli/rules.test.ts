import { describe, expect, it } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { runCli } from '../support/cli.js';
import { folderWith, jsonLines } from '../support/files.js';
import { DISK_FULL, failedLog, PASSED } from '../support/job-logs.js';

describe('rules list', () => {
  it("prints a line per category in force, the user's first", async () => {
    const cwd = folderWith({ 'rca-bot.yml': 'rules: { disable: [rspec_failure] }' });
    const args = ['rules', 'list', '--json', '--rules', packageFile('test/fixtures/gitlab-patterns')];
    const categories = jsonLines((await runCli(args, { cwd })).stdout);
    const ids = categories.map(({ id }) => id);

    expect(ids.slice(0, 4)).toEqual(['widget_cache_stale', 'e2e:gadget-suite', 'sprocket_audit', 'acme_tool']);
    expect(ids).not.toContain('rspec_failure');
    expect(categories[1]).toMatchObject({
      patterns: ['gadget runner crashed', 'gadgets gave up'],
      builtIn: false,
      line: 15,
    });
    expect(categories[ids.indexOf('disk_full')]).toMatchObject({
      family: 'resources',
      label: 'master_broken::rca::infrastructure',
      patterns: expect.arrayContaining([expect.stringContaining('space left on device')]),
      builtIn: true,
    });
  });
});

describe('rules check', () => {
  it('reports faults by file and line, and how the rules did on the logs', async () => {
    const cwd = folderWith({
      'own.yml': [
        'categories:',
        '  ours:',
        '    description: Ours.',
        '    family: build',
        '    rootCause: code_change',
        '    patterns:',
        '      - widget broke',
        '      - offenses detected',
      ].join('\n'),
      'logs/full.log': DISK_FULL,
      'logs/odd.log': failedLog('the moon is in the wrong phase'),
      'logs/passed.log': PASSED,
    });
    const { code, stdout } = await runCli(['rules', 'check', '--rules', 'own.yml', 'logs'], { cwd });
    expect(code).toBe(1);
    expect(stdout).toContain('own.yml:8: over-broad: ours: /offenses detected/ matches what a passing job prints');
    expect(stdout).toContain('1 of 2 failed logs left unknown (50%).');
    expect(stdout).toMatch(/never won:\n {2}ours\n/);
    expect(stdout).not.toContain('  disk_full\n');
  });
});
