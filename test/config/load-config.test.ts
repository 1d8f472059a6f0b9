import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { readEnvironment, secretsOf } from '../../src/config/environment.js';
import { loadConfig, parseConfig } from '../../src/config/load-config.js';
import { configSchema } from '../../src/config/schema.js';
import { starterConfig } from '../../src/config/settings-table.js';
import { causeById, causeOfLabel } from '../../src/model/root-cause.js';
import { scratchDir } from '../support/stage.js';

function load(content) {
  const file = path.join(scratchDir(), 'rca-bot.yml');
  writeFileSync(file, content);
  return loadConfig({ RCA_CONFIG: file });
}

describe('the configuration file', () => {
  it.each([
    ['reminders:\n  afterHours: [4, soon]', 'bot.yml:2: reminders.afterHours.1: expected number, received string'],
    ['quiet: true\nreminder: {}', /bot\.yml:2: reminder: unknown key, expected one of .*reminders/],
    ['timezone: Mars/Olympus', 'bot.yml:1: timezone: expected a time zone such as Europe/Berlin'],
    ['sweepSchedule: often', 'sweepSchedule: expected a cron expression'],
    ['triagers: ["@all"]', 'triagers.0: expected a username or a group path'],
    ['labels:\n  causes:\n    Flaky: x', 'labels.causes.Flaky: expected an id in lower case'],
    [
      'quiet: true\nopenIncidents.enabld: true',
      /bot\.yml:2: openIncidents\.enabld: unknown key, expected one of enabled/,
    ],
    ['summary: { at: "09:00" }\nsummary.backlogLimit: many', 'bot.yml:2: summary.backlogLimit: expected number'],
    ['summary.at: "08:00"\nsummary: { at: "09:00" }', 'bot.yml:1: summary.at: it is set twice'],
    ['quiet: true\nquiet: false', 'bot.yml:2: not valid YAML: Map keys must be unique'],
    ['quiet: {{{ a }}}', 'bot.yml:1: not valid YAML: A key must be text'],
    ['quiet: [', 'bot.yml:1: not valid YAML: '],
    ['- quiet', 'top level: expected object, received array'],
  ])('names the file, the key and what was expected for %j', (text, message) => {
    expect(() => parseConfig(text, 'bot.yml')).toThrow(message);
  });

  it('refuses nesting that is too deep to parse', () => {
    expect(() => parseConfig(`${'? '.repeat(20_000)}\na`, 'bot.yml')).toThrow(/^bot\.yml.*not valid YAML/);
  });

  it('takes dotted keys as the docs spell them, beside sections', () => {
    const { openIncidents, reminders, rules } = parseConfig(
      'openIncidents.enabled: true\nopenIncidents: { groups: true }\nreminders: { onClose.reopen: true }\nrules.override: { node.js: { transient: true } }',
      'bot.yml',
    );

    expect([openIncidents, reminders.onClose, rules.override]).toMatchObject([
      { enabled: true, groups: true },
      { reopen: true },
      { 'node.js': { transient: true } },
    ]);
  });

  it.each([
    [
      'quiet: true\nopenIncidents:\n  branches: [main]',
      [/yml:2: openIncidents does nothing while openIncidents\.enabled is off/],
    ],
    ['automation.close: true', [/yml:1: automation\.close does nothing while automation\.retry is off/]],
    ['chat.routes:\n  acme/app.js: RCA_CHAT_WEBHOOK_URL_WEB', [/yml:2: RCA_CHAT_WEBHOOK_URL_WEB is not set/]],
    ['openIncidents: { enabled: false, branches: [main] }', []],
    [starterConfig(), []],
  ])('says which settings do nothing (%#)', (text, findings) => {
    expect(
      load(text)
        .ignored()
        .map(({ finding }) => finding),
    ).toEqual(findings.map((each) => expect.stringMatching(each)));
  });

  it('is refused unread if it is huge', () => {
    expect(() => load(Buffer.alloc(3 * 2 ** 20, '['))).toThrow(/rca-bot\.yml: cannot read .* It is over 2 MB/);
  });

  it('must exist if RCA_CONFIG names it', () => {
    expect(() => loadConfig({ RCA_CONFIG: 'nowhere.yml' })).toThrow('nowhere.yml: cannot read the configuration');
  });

  it('may be saved as UTF-16 with CRLF, and its paths start beside it', () => {
    const { config, file } = load(Buffer.from('\ufeffquiet: true\r\ntemplates: words\r\n', 'utf16le'));
    expect(config).toMatchObject({ quiet: true, templates: path.join(path.dirname(file), 'words') });
  });

  it.each([
    ['UTF-8', Buffer.from('labels: { prefix: "“café” €" }')],
    ['UTF-8 with a byte order mark', Buffer.from('\ufefflabels: { prefix: "“café” €" }')],
    ['UTF-16BE with one', Buffer.from('\ufefflabels: { prefix: "“café” €" }', 'utf16le').swap16()],
  ])('keeps its accents when saved as %s', (_encoding, bytes) => {
    expect(load(bytes).config.labels.prefix).toBe('“café” €');
  });

  it.each([
    ['Windows-1252', Buffer.from('quiet: true\r\nlabels: { prefix: "caf\xe9" }', 'latin1'), 2],
    ['UTF-16 without a byte order mark', Buffer.from('quiet: true', 'utf16le'), 1],
  ])('is refused, with how to save it, when saved as %s', (_encoding, bytes, line) => {
    expect(() => load(bytes)).toThrow(
      `rca-bot.yml: cannot read the configuration that RCA_CONFIG names. Line ${line} is not valid text. Save the file as UTF-8.`,
    );
  });

  it('may hold the replacement character itself, as text copied from a log does', () => {
    expect(load('labels: { prefix: "\ufffd" }').config.labels.prefix).toBe('\ufffd');
  });

  it('that setup writes means the defaults, commented or not', () => {
    const defaults = configSchema.parse({});
    expect(parseConfig(starterConfig(), 'bot.yml')).toEqual(defaults);
    expect(parseConfig(starterConfig().replace(/^( *)# (?=\w+: )/gm, '$1'), 'bot.yml')).toEqual(defaults);
  });
});

describe('the labels', () => {
  it("can be prefixed, mapped to a team's own, dropped and added", () => {
    const { scheme } = load(
      'labels:\n  prefix: "rca::"\n  causes:\n    flaky_test: Flaky\n    caching: false\n    dns: { transient: true }',
    );

    expect(causeById(scheme, 'ci_config').label).toBe('rca::ci_config');
    expect(causeOfLabel(scheme, 'flaky')).toMatchObject({ id: 'flaky_test', transient: true });
    expect(causeById(scheme, 'caching').label).toBe('rca::unknown');
    expect(causeOfLabel(scheme, 'rca::dns').transient).toBe(true);
  });

  it('always include unknown', () => {
    expect(() => load('labels: { causes: { unknown: false } }')).toThrow(
      'labels.causes.unknown: expected a label name',
    );
  });
});

describe('the environment', () => {
  const required = {
    GITLAB_URL: 'https://gitlab.example.com/git/',
    GITLAB_TOKEN: 'token\n',
    RCA_PROJECT: 'acme/incidents',
  };

  it('has the documented defaults, and forgives stray slashes and spaces', () => {
    expect(readEnvironment({ ...required, RCA_WATCH: ' acme/app , 42,', PORT: '' })).toMatchObject({
      gitlab: { url: 'https://gitlab.example.com/git', token: 'token' },
      watch: ['acme/app', '42'],
      dashboardPassword: null,
      dataDir: './data',
      notesPerMinute: 50,
      host: '127.0.0.1',
      port: 3000,
    });
  });

  it("takes the instance from a job's CI_SERVER_URL", () => {
    expect(readEnvironment({ ...required, GITLAB_URL: '', CI_SERVER_URL: 'https://ci.example.com' }).gitlab.url).toBe(
      'https://ci.example.com',
    );
  });

  it('has the chat webhooks by their variables, as secrets', () => {
    const [all, web] = ['https://chat.example.com/hooks/a1', 'https://chat.example.com/hooks/b2?thread=7'];
    const environment = readEnvironment({
      ...required,
      RCA_CHAT_WEBHOOK_URL: all,
      RCA_CHAT_WEBHOOK_URL_WEB: `${web}\n`,
      RCA_CHAT_WEBHOOK_URL_OLD: '',
    });

    expect(environment.chatWebhooks).toEqual({ RCA_CHAT_WEBHOOK_URL: all, RCA_CHAT_WEBHOOK_URL_WEB: web });
    expect(secretsOf(environment)).toEqual(['token', all, web]);
  });

  it.each(['chat.example.com/hooks/a1', 'https://me:a1@chat.example.com'])(
    'refuses the chat webhook %s unquoted',
    (url) => {
      const read = () => readEnvironment({ ...required, RCA_CHAT_WEBHOOK_URL_WEB: url });
      expect(read).toThrow(/^RCA_CHAT_WEBHOOK_URL_WEB: expected the http/);
      expect(read).not.toThrow(/a1/);
    },
  );

  it('names every wrong variable and no value', () => {
    const read = () =>
      readEnvironment({ GITLAB_URL: 'https://me:pw@example.com', GITLAB_TOKEN: 'top\nsecret', PORT: 'http' });
    expect(read).toThrow(/^GITLAB_URL: .*\nGITLAB_TOKEN: .*\nRCA_PROJECT: .*\nPORT: expected a whole number/);
    expect(read).not.toThrow(/secret|pw/);
  });
});
