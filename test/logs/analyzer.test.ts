import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { Analyzer } from '../../src/logs/analyzer.js';
import { UnreadableLogError } from '../../src/model/errors.js';
import { chatter, gitlabTrace, RSPEC_FAILURE } from './logs.js';

const analyzer = await Analyzer.create({ secrets: ['our-own-value'] });
const folder = mkdtempSync(path.join(tmpdir(), 'rca-analyzer-'));
afterAll(async () => {
  await analyzer.close();
  rmSync(folder, { recursive: true });
});

async function* stream(content: string | Buffer, chunkSize = 65_536): AsyncGenerator<Uint8Array> {
  const bytes = Buffer.from(content);
  for (let offset = 0; offset < bytes.length; offset += chunkSize) yield bytes.subarray(offset, offset + chunkSize);
}

const trace = gitlabTrace({
  script: RSPEC_FAILURE.map((line) => line.replace('got: 0', 'got: “nö”')),
  afterScript: ['$ ./report.sh', 'cp: No space left on device'],
});
const pasted = trace.replace(/section_\w+:\d+:\w+\r|\x1b\[[\d;]*[mK]/g, '');
const stamp = '2026-01-02T03:04:05.123456Z 01O';
const stamped = `${stamp} ${trace.trimEnd().replaceAll('\n', `\n${stamp} `)}`
  .replaceAll('\r', `\r\n${stamp}+`)
  .replace('Failure/Err', `Failure/Err\n${stamp}+`);
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

describe('input as people have it', () => {
  it.each<[string, string | Buffer]>([
    ['timestamps and continuations', stamped],
    ['text pasted from the job page', pasted],
    ['trailing spaces', trace.replaceAll('\n', ' \t\n')],
    ['CRLF', trace.replaceAll('\n', '\r\n')],
    ['bare CR', trace.replaceAll('\n', '\r')],
    ['a byte order mark', `\ufeff${trace}`],
    ['UTF-16LE', utf16(`\ufeff${trace}`)],
    ['UTF-16BE', utf16(`\ufeff${trace}`).swap16()],
    ['invalid UTF-8', Buffer.concat([Buffer.from([0xc3, 0x28, 0xff, 0x0a]), Buffer.from(trace)])],
    ['a stray NUL', `\0\n${trace}`],
    ['gzip', gzipSync(trace)],
  ])('gives the same verdict for %s', async (_form, content) => {
    const expected = await analyzer.classify(stream(trace));
    expect(expected.excerpt).toContain('            got: “nö”');
    const evidence = { text: expected.evidence?.text };
    expect(await analyzer.classify(stream(content, 7))).toMatchObject({
      ...expected,
      evidence,
      runnersUp: expect.any(Array),
    });
  });

  it('answers an empty log from the failure reason alone', async () => {
    expect(await analyzer.classify(stream(''))).toMatchObject({ category: 'unknown', evidence: null });
    expect((await analyzer.classify(stream(''), { failureReason: 'job_execution_timeout' })).category).toBe(
      'job_timeout',
    );
  });

  it('masks the secrets that it was given', async () => {
    const verdict = await analyzer.classify(stream('error: our-own-value was refused'));
    expect(verdict.evidence?.text).toBe('error: [REDACTED] was refused');
  });
});

describe('input that cannot be read', () => {
  it.each<[string, Buffer, RegExp]>([
    ['UTF-16 without a byte order mark', utf16(trace), /must be saved as UTF-8/],
    ['a binary file', Buffer.from(Array.from({ length: 4096 }, (_, n) => (n * 167) % 256)), /binary file/],
    ['a zip archive', Buffer.from('PK\x03\x04 and so on'), /zip archive/],
    ['gzip data that stops short', gzipSync(trace).subarray(0, 100), /gzip data is corrupt/],
  ])('refuses %s', async (_kind, bytes, message) => {
    const result = analyzer.classify(stream(bytes));
    await expect(result).rejects.toBeInstanceOf(UnreadableLogError);
    await expect(result).rejects.toThrow(message);
  });

  it('refuses an endless log at the limit, and closes it', async () => {
    let closed = false;
    async function* endless() {
      const member = gzipSync(Buffer.alloc(16 * 1024 * 1024, 'x'), { level: 1 });
      try {
        for (;;) yield member;
      } finally {
        closed = true;
      }
    }
    await expect(analyzer.classify(endless())).rejects.toThrow(/larger than the limit of 200 MB/);
    expect(closed).toBe(true);
  });

  it.each([
    ['plain', Buffer.alloc(600_000, 'a\n')],
    ['gzip', gzipSync(Buffer.alloc(10_000_000, 'still busy\n'), { level: 0 }).subarray(0, 9_000_000)],
  ])('lets the error of a %s stream through, and goes on working', async (_kind, start) => {
    const error = new Error('connection lost');
    async function* broken() {
      yield start;
      throw error;
    }
    await expect(analyzer.classify(broken())).rejects.toBe(error);
    expect((await analyzer.classify(stream(trace))).category).toBe('rspec_failure');
  });
});

describe('under load', () => {
  it('keeps concurrent logs apart', async () => {
    const hosts = Array.from({ length: 12 }, (_, n) => `curl: (6) Could not resolve host: host${n}.example.com`);
    const padding = 'working\n'.repeat(80_000);
    const verdicts = await Promise.all(hosts.map((line) => analyzer.classify(stream(padding + line))));
    expect(verdicts.map(({ evidence }) => evidence)).toEqual(hosts.map((text) => ({ line: 80_001, text })));
  });

  it('gives up on a runaway pattern, and the other rules still give their verdict', async () => {
    const file = path.join(folder, 'runaway.yml');
    const runaway = { description: 'Slow.', family: 'test', rootCause: 'unknown', patterns: ['(a+)+$'] };
    writeFileSync(file, JSON.stringify({ categories: { runaway } }));
    const ours = await Analyzer.create({ rules: { paths: [file], disable: [] } });
    const verdict = await ours.classify(stream(gitlabTrace({ script: [`${'a'.repeat(65_536)}!`, ...RSPEC_FAILURE] })));
    await ours.close();
    expect(verdict).toMatchObject({ category: 'rspec_failure', abandonedPatterns: ['(a+)+$'] });
  });

  it.each([
    ['a 100 MB log', 100, '● step 12: the worker is still busy with its queue of items\n'],
    ['one 50 MB line', 50, 'word '],
  ])('streams %s in under 250 MB, and still quotes a failure at its start', (_kind, megabytes, unit) => {
    const script = `
      import { Analyzer } from ${JSON.stringify(pathToFileURL(packageFile('dist/logs/analyzer.js')))};
      async function* log() {
        yield Buffer.from('$ make\\ncp: No space left on device\\n');
        const megabyte = Buffer.alloc(2 ** 20, ${JSON.stringify(unit)});
        for (let n = 0; n < ${megabytes}; n++) yield megabyte;
      }
      const { evidence } = await (await Analyzer.create()).classify(log());
      console.log(JSON.stringify({ evidence, megabytes: process.resourceUsage().maxRSS / 1024 }));`;
    const result = JSON.parse(
      // A forked child starts with its parent's peak. The shell forks once more, from its own small one.
      execFileSync('sh', ['-c', '"$0" --input-type=module -e "$1"; exit $?', process.execPath, script], {
        encoding: 'utf8',
      }),
    );
    expect(result.evidence).toEqual({ line: 2, text: 'cp: No space left on device' });
    expect(result.megabytes).toBeLessThan(250);
  });

  it('gives the same verdict from threads that were started ahead', async () => {
    const ahead = await Analyzer.create({ waitingLogs: 2 });
    const verdicts = await Promise.all([ahead.classify(stream(trace)), ahead.classify(stream(trace))]);
    await ahead.close();

    expect(verdicts).toEqual(Array(2).fill(await analyzer.classify(stream(trace))));
  });

  it('refuses work once it is closed', async () => {
    const closed = await Analyzer.create();
    await closed.close();
    await expect(closed.classify(stream(trace))).rejects.toThrow('closed');
  });
});

describe('a file', () => {
  // Several pieces long, with a line longer than one and characters that straddle them.
  const long = gitlabTrace({ script: ['$ ./prepare', 'ö'.repeat(60_001), ...chatter(9000), ...RSPEC_FAILURE] });

  it.each<[string, Buffer]>([
    ['UTF-8', Buffer.from(long)],
    ['UTF-16', utf16(`\ufeff${long}`)],
    ['gzip', gzipSync(long)],
  ])('in %s gets the verdict that its stream gets', async (name, content) => {
    const file = path.join(folder, `${name}.log`);
    writeFileSync(file, content);
    const verdict = await analyzer.classifyFile(file);
    expect(verdict.category).toBe('rspec_failure');
    expect(verdict).toEqual(await analyzer.classify(stream(long)));
  });
});
