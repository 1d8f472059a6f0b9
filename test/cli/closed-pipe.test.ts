import { describe, expect, it } from 'vitest';
import { startCli } from '../support/cli.js';
import { emptyStage } from '../support/stage.js';

function runUnread(args, env = {}) {
  const { child, done } = startCli(args, { env });
  child.stdout.destroy();
  return done;
}

describe('when the reader of its output has gone', () => {
  it.each(['demo', '--help'])('%s ends quietly', async (command) => {
    expect(await runUnread([command])).toMatchObject({ code: 0, stderr: '' });
  });

  it('setup finishes its work', async () => {
    const stage = await emptyStage();

    expect(await runUnread(['setup', '--url', 'https://rca.example.com'], stage.env)).toMatchObject({
      code: 0,
      stderr: '',
    });
    expect(stage.project.hooks).toHaveLength(1);
  });

  it('doctor still exits with 1 on a fault', async () => {
    const stage = await emptyStage();

    expect(await runUnread(['doctor'], { ...stage.env, RCA_PROJECT: 'acme/typo' })).toMatchObject({
      code: 1,
      stderr: '',
    });
  });
});
