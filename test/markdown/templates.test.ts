import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { HOUR } from '../../src/model/time.js';
import { runCli } from '../support/cli.js';
import {
  breakMain,
  emptyStage,
  incidentWithThread,
  repliesOn,
  runningStage,
  scratchDir,
  startBot,
  threadOf,
} from '../support/stage.js';

function folderWith(name, source) {
  const templates = scratchDir();
  writeFileSync(path.join(templates, name), source);
  return { templates };
}

describe("a user's template", () => {
  it('replaces the built-in one of its name, and leaves the others', async () => {
    const stage = await runningStage(
      folderWith('reminder.md.liquid', '\ufeff{{ mentions }} Bitte {{ guess.label | code }}!\r\n'),
    );
    const incident = await incidentWithThread(stage, { assignees: [stage.oncall] });
    await stage.advance(4 * HOUR);

    expect(threadOf(stage, incident)).toContain('Root Cause Analysis');
    expect(repliesOn(stage, incident)).toEqual(['@oncall Bitte `master_broken::rca::code_change`!']);
  });

  it('gives way to the built-in one where it fails, and is warned of', async () => {
    const source = '{% if leading.failure.job.name == "rspec" %}{{ leading.nothing }}{% endif %}';
    const stage = await emptyStage({ at: Date.now() });
    const incident = breakMain(stage);
    const { templates: cwd } = folderWith('thread.md.liquid', source);
    writeFileSync(path.join(cwd, 'rca-bot.yml'), 'templates: .');
    const { code, stderr } = await runCli(['sweep', '--no-history'], { env: stage.env, cwd });

    expect([code, threadOf(stage, incident)]).toEqual([0, expect.stringContaining('Root Cause Analysis')]);
    expect(stderr).toMatch(
      /"warn".*no field leading\.nothing.*\n.*"warn".*thread\.md\.liquid.*built-in templates are used/,
    );
  });

  it.each([
    ['remindr.md.liquid', 'Hi', /remindr\.md\.liquid: replaces no template, expected one of .*reminder\.md\.liquid/],
    ['thread.md.liquid.txt', 'Hi', /thread\.md\.liquid\.txt: remove \.txt from/],
    [
      'thread.md.liquid',
      Buffer.from('Grüße', 'latin1'),
      /thread\.md\.liquid: .*Line 1 is not valid text\. Save the file as UTF-8/,
    ],
    ['reminder.md.liquid', '{% if %}', /reminder\.md\.liquid: /],
    ['reminder.md.liquid', 'Hi\n{{ gues.title }}', /reminder\.md\.liquid: undefined variable: gues.*line:2/],
    ['thread.md.liquid', '{{ guess.title | shout }}', /thread\.md\.liquid: undefined filter: shout/],
    ['summary.md.liquid', '{% include "package.json" %}', /summary\.md\.liquid: .*package\.json/],
  ])('stops the start if it is wrong: %s holding %j', async (name, source, message) => {
    await expect(startBot(await emptyStage(), folderWith(name, source))).rejects.toThrow(message);
  });
});
