import { describe, expect, it } from 'vitest';
import { FULL_DISK } from '../../src/demo/sample-logs.js';
import { titleSaysBroken } from '../../src/incidents/selection.js';
import { busyBranch, incidentsOn, OPEN, specs, USER } from '../support/busy-branch.js';
import { failing, specJob } from '../support/history.js';
import { emptyStage, startBot } from '../support/stage.js';

const NO_ROOM = { name: 'build', log: FULL_DISK };

async function incidentFor(jobs, prepare = (_stage) => {}) {
  const stage = await emptyStage();
  prepare(stage);
  await startBot(stage, OPEN);
  await busyBranch(stage).ran(jobs);
  return incidentsOn(stage)[0];
}

describe("an incident's title", () => {
  it('leads with the failing test, before a transient error', async () => {
    const { title } = await incidentFor([NO_ROOM, specs(USER)]);

    expect(title).toBe(
      '`user::User falls back to the username` fails in `rspec` (and 1 more job fails): `main` is broken in `acme/app`',
    );
    expect(titleSaysBroken(title, ['main'])).toBe(true);
  });

  it('leads with the error where no test fails', async () => {
    const { title } = await incidentFor([NO_ROOM]);

    expect(title).toMatch(/^`[^`]*No space left on device` in `build`: `main` is broken in `acme\/app`$/);
  });

  it('mentions nobody, links nothing, and keeps the branch however long the names are', async () => {
    const name = `@all \` #1 !2 https://example.com a\\.b ${'x'.repeat(300)}`;
    const { title } = await incidentFor([{ ...specJob([failing(name)]), name: `@oncall ${'y'.repeat(200)}` }]);

    expect(title).not.toMatch(/[@#!]\w|:\/\//);
    expect(title).toContain('a\\.b');
    expect(title).toMatch(/`main` is broken in `acme\/app`$/);
    expect(title.length).toBeLessThanOrEqual(255);
  });

  it('quotes no log in a confidential incident, whose earlier titles would show if it were made public', async () => {
    const incident = await incidentFor([specs(USER)], (stage) => {
      stage.tracker.visibility = 'public';
    });

    expect(incident).toMatchObject({ confidential: true, title: '`rspec` fails: `main` is broken in `acme/app`' });
  });
});
