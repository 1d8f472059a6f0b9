import { describe, expect, it } from 'vitest';
import { checkPassword } from '../../src/features/doctor/password.js';
import { MINUTE } from '../../src/model/time.js';
import { GuessLimit } from '../../src/server/guess-limit.js';
import { runCli } from '../support/cli.js';
import { emptyStage, runningStage } from '../support/stage.js';

const PROXY = { address: '10.0.0.1', forwardedFor: undefined, userName: 'admin', userAgent: 'curl' };
const settled = () => new Promise((resolve) => setImmediate(resolve));

/** A limit whose turns pass only when the test says so. */
async function afterFailures(count, before = async () => {}) {
  const [clock, logged, turns, verdicts] = [{ now: 10 * MINUTE }, [], [], []];
  const log = { warn: (fields) => logged.push(fields) };
  const limit = new GuessLimit(
    log,
    () => clock.now,
    () => new Promise((resolve) => turns.push(resolve)),
  );
  const attempt = (client, isRight) => {
    limit.check({ ...PROXY, ...client }, () => isRight).then((verdict) => verdicts.push(verdict));
    return settled();
  };
  await before(attempt);
  for (let failure = 0; failure < count; failure++) await attempt({}, false);
  verdicts.length = 0;
  const passTurn = () => {
    turns.shift()();
    return settled();
  };
  return { attempt, passTurn, verdicts, clock, logged };
}

describe('the limit on guesses', () => {
  it('does not slow anybody after a few typing errors', async () => {
    const { attempt, verdicts } = await afterFailures(9);
    await attempt({}, true);

    expect(verdicts).toEqual(['right']);
  });

  it('checks one password a turn after ten failures, right or wrong, from whatever address', async () => {
    const { attempt, passTurn, verdicts } = await afterFailures(10);
    await attempt({ forwardedFor: '192.0.2.1' }, false);
    await attempt({ address: '192.0.2.2' }, true);
    expect(verdicts).toEqual([]);

    await passTurn();
    expect(verdicts).toEqual(['wrong']);
    await passTurn();
    expect(verdicts).toEqual(['wrong', 'right']);
  });

  it('ends a minute after the guessing', async () => {
    const { attempt, verdicts, clock } = await afterFailures(10);
    clock.now += MINUTE;
    await attempt({}, true);

    expect(verdicts).toEqual(['right']);
  });

  it('lets a client that has signed in skip the line, until a wrong password comes in its name', async () => {
    const scraper = { userName: 'prometheus' };
    const { attempt, verdicts } = await afterFailures(10, (first) => first(scraper, true));
    for (const isRight of [true, false, true]) await attempt(scraper, isRight);

    expect(verdicts).toEqual(['right', 'wrong']);
  });

  it.each([
    ['one client', () => ({}), { userName: 'ada' }, 3],
    [
      'one address that changes its name',
      (index) => ({ userName: `user-${index}` }),
      { forwardedFor: '192.0.2.9' },
      10,
    ],
  ])('keeps room for a newcomer while %s floods it', async (_, guesser, newcomer, places) => {
    const { attempt, passTurn, verdicts } = await afterFailures(10);
    for (let index = 0; index < 100; index++) await attempt(guesser(index), false);
    await attempt(newcomer, true);
    expect(verdicts).toEqual(Array(100 - places).fill('unchecked'));

    for (let turn = 0; turn <= places; turn++) await passTurn();
    expect(verdicts.at(-1)).toBe('right');
  });

  it('holds at most twenty requests, and logs a flood once a minute', async () => {
    const { attempt, verdicts, logged } = await afterFailures(10);
    for (let index = 0; index < 200; index++) await attempt({ forwardedFor: `192.0.2.${index}` }, true);

    expect(verdicts).toEqual(Array(180).fill('unchecked'));
    expect(logged).toHaveLength(11);
  });
});

it('the dashboard and /metrics share the limit, log no guess, and still take the password "1"', async () => {
  const stage = await runningStage({}, { RCA_DASHBOARD_PASSWORD: '1' });
  const statusOf = async (path, credentials) => {
    const headers = credentials
      ? { authorization: `Basic ${btoa(credentials)}`, 'x-forwarded-for': 'x, 192.0.2.7' }
      : {};
    return (await fetch(stage.running.server.url + path, { headers })).status;
  };
  const failures = () => stage.logged.filter((line) => /failed sign-in/i.test(line));
  expect(await statusOf('/')).toBe(401);
  expect(failures()).toEqual([]);

  for (let count = 0; count < 10; count++) expect(await statusOf('/', 'typed-name:typed-guess')).toBe(401);
  const flood = await Promise.all(Array.from({ length: 30 }, () => statusOf('/metrics', 'typed-name:typed-guess')));
  expect(new Set(flood)).toEqual(new Set([401, 429]));
  expect(await statusOf('/metrics', 'typed-name:1')).toBe(200);
  expect(failures()[0]).toContain('"forwardedFor":"192.0.2.7"');
  expect(stage.logged.join()).not.toContain('typed-');
});

describe('doctor', () => {
  it.each([
    '1',
    'hunter2',
    'correcthorse',
    'purplekitchen',
    'PurpleKitchen42',
    'Xk3$pQ9',
    'Password123456!',
    'passwordpasswordpassword',
    'a'.repeat(40),
    '12345678901234567890',
    'qwertyuiopasdfghjkl',
    'Summer2026!Summer2026!',
    'rca-bot-dashboard-secret',
    '840172659314',
  ])('fails the password %s', (password) => expect(checkPassword(password).status).toBe('failed'));

  it.each(['9f2c61d07be84a35c1e0', 'vK8q2ZrT5mWx', 'qzvhkxwjrbfm', 'walnut ferry oblong tundra'])(
    'passes the password %s',
    (password) => expect(checkPassword(password).status).toBe('ok'),
  );

  it('names the variable and not its value', async () => {
    const stage = await emptyStage();
    const { stdout } = await runCli(['doctor'], { env: { ...stage.env, RCA_DASHBOARD_PASSWORD: 'hunter2' } });

    expect(stdout).toMatch(/failed +dashboard +RCA_DASHBOARD_PASSWORD is a weak password.*\n +Fix: .*openssl rand/);
    expect(stdout).not.toContain('hunter2');
  });
});
