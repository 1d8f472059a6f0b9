import { deepEqual, equal, ok } from 'node:assert/strict';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { parseConfig } from '../../dist/config/load-config.js';
import { parseRule } from '../../dist/history/clusters/rule-language/parse.js';
import { RuleSyntaxError } from '../../dist/history/clusters/rule-language/tokens.js';
import { commandIn } from '../../dist/incidents/commands.js';
import { parseThreadRecord, threadMarkerData } from '../../dist/incidents/marker/stored-thread.js';
import { redact } from '../../dist/logs/redact.js';
import { readMarker, withMarker, withoutMarker } from '../../dist/markdown/marker.js';
import { UnreadableLogError, UsageError } from '../../dist/model/errors.js';
import { translateRubyRegex } from '../../dist/rules/ruby-regex.js';

/** Texts made of a language's own pieces, of noise, and of long runs of a piece, which is what finds slow patterns. */
function textOf(pieces) {
  const piece = fc.constantFrom(...pieces);
  const run = fc.tuple(piece, piece, fc.integer({ min: 2, max: 2000 })).map(([a, b, times]) => (a + b).repeat(times));
  const any = fc.oneof(
    { arbitrary: piece, weight: 30 },
    { arbitrary: fc.string({ unit: 'binary', maxLength: 4 }), weight: 2 },
    run,
  );
  return fc.array(any, { maxLength: 40, size: 'max' }).map((list) => list.join(''));
}

const words = (text) => [...text.split('¦'), ' ', '\n'];

/** Returns undefined if the input is refused in the way that the parser promises. Any other error is a finding. */
async function unlessRefused(isRefusal, parse) {
  try {
    return await parse();
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
}

const storedKey = fc.constantFrom(
  ...'guess cause confidence findings breaks symptoms jobs id project key category gaps kind commands detail quote regression suspects constructor __proto__'.split(
    ' ',
  ),
);
const { stored } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 5 },
    fc.jsonValue({ maxDepth: 0 }),
    fc.constantFrom('high', 'test'),
    fc.array(tie('value'), { maxLength: 3 }),
    tie('stored'),
  ),
  stored: fc.dictionary(storedKey, tie('value'), { maxKeys: 8 }),
}));

const LOG = words(
  'section_start:1:step_script\r\x1b[0K¦section_end:2:step_script\r\x1b[0K¦section_start:3:after_script\r¦\x1b[32;1m$ make\x1b[0;m\n¦2026-01-02T03:04:05.123456Z 01O ¦2026-01-02T03:04:05.123456Z 01O+¦##[group]Run a\n¦##[endgroup]\n¦##[error]¦travis_fold:start:a\r¦travis_time:end:1:start=1\r¦The command "a" exited with 1.\n¦ERROR: Job failed: exit code 1\n¦Job succeeded\n¦error: ¦FAILED a.py::test_b¦  at a (b.js:1:2)\n¦Caused by: ¦Traceback (most recent call last):\n¦\r¦\x1b[¦\n¦a/b',
);

export const targets = (analyzer) => ({
  markers: fc.property(stored, textOf(words('<!-- rca-bot:1 ¦thread ¦e30¦W10¦bnVsbA¦=¦ -->¦\r')), (data, text) => {
    const body = withMarker('thread', data, text);
    deepEqual([JSON.stringify(readMarker(body).data), withoutMarker(body)], [JSON.stringify(data), text.trimEnd()]);
    for (const marker of [readMarker(body), readMarker(text)].filter(Boolean)) {
      const written = threadMarkerData(parseThreadRecord(marker.data), marker.data);
      ok(Array.isArray(parseThreadRecord(JSON.parse(JSON.stringify(written))).breaks));
    }
  }),

  'the rule language': fc.asyncProperty(
    textOf(
      words(
        'test = "a"¦reason LIKE "%a_%"¦test¦variant.os¦ AND ¦ OR ¦NOT ¦ IN ¦ LIKE ¦REGEXP_CONTAINS(reason, "¦")¦(¦)¦,¦"¦\'¦\\¦%¦=¦!=¦TRUE¦a*',
      ),
    ),
    async (rule) => {
      const matches = await unlessRefused(
        (error) => error instanceof RuleSyntaxError,
        () => parseRule(rule),
      );
      if (matches)
        equal(typeof matches({ test: 'a', reasons: ['a'.repeat(1000)], category: '', variant: {} }), 'boolean');
    },
  ),

  'Ruby patterns': fc.asyncProperty(
    textOf(words('\\A¦\\z¦\\h¦\\¦(?i)¦(?<n>¦(?#¦(?>¦(¦)¦[¦[^¦]¦[:alpha:]¦\\p{¦}¦{,2}¦*¦+¦?¦|¦&&¦a')),
    async (source) => {
      const translated = await unlessRefused(
        (error) => [Error, UsageError].includes(error.constructor),
        () => translateRubyRegex(source),
      );
      if (/^[a ]*$/.test(source)) equal(translated, source);
    },
  ),

  'log outlines': fc.asyncProperty(textOf(LOG), fc.nat(), async (text, cut) => {
    const bytes = Buffer.from(text);
    const classify = (...chunks) =>
      unlessRefused(
        (error) => error instanceof UnreadableLogError,
        () => analyzer.classify(Readable.from(chunks)),
      );
    const at = cut % (bytes.length + 1);
    deepEqual(await classify(bytes.subarray(0, at), bytes.subarray(at)), await classify(bytes));
  }),

  commands: fc.property(
    textOf(words('@rca-bot¦@rca-bot ¦@rca-bot2¦@¦retry¦reanalyse¦revert¦not¦help¦category¦track¦!1¦#2¦:¦,¦.¦`¦> ')),
    (body) => {
      if (commandIn({ body }, 'rca-bot')) ok(/@rca-bot\b/i.test(body));
    },
  ),

  redaction: fc.property(
    textOf(
      words(
        'password¦token¦name=¦value=¦=¦:¦=>¦"¦\\"¦\'¦<¦>¦</¦[¦]¦(¦://¦@¦/¦x7Kq9mZ2¦&quot;¦%22¦|¦Bearer¦--¦echo¦login¦redis-cli¦-a¦_KEY¦IDENTIFIED BY¦a1b2c3d4¦-¦.¦$¦!',
      ),
    ),
    (text) => {
      equal(redact(text).split('\n').length, text.split('\n').length);
    },
  ),

  configuration: fc.asyncProperty(
    textOf(
      words('quiet¦summary¦labels¦causes¦enabled¦__proto__¦constructor¦.¦: ¦:\n  ¦true¦- ¦[¦]¦{¦}¦&a ¦*a¦<<¦"¦#¦? '),
    ),
    async (text) => {
      await unlessRefused(
        (error) => error instanceof UsageError,
        () => parseConfig(text, 'rca-bot.yml'),
      );
      deepEqual(Object.keys(Object.prototype), []);
    },
  ),
});
