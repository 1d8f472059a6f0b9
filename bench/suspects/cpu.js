// The CPU time that ranking a large range takes, from GitLab's JSON to the suspects.
import { Examiner } from '../../dist/diagnosis/judge/suspects/examine.js';
import { rankSuspects } from '../../dist/diagnosis/judge/suspects/rank.js';
import { weighChanges } from '../../dist/diagnosis/judge/suspects/weigh.js';
import { diffsSchema } from '../../dist/gitlab/diffs.js';
import { mentionsIn } from '../../dist/logs/mentions/mentions.js';
import { redact } from '../../dist/logs/redact.js';

const [CHANGES, FILES, CULPRIT] = [50, 300, 17];
const LIMIT_MS = 1000;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Six changed lines between six of context. */
function hunk(seed) {
  const line = (n) => `${'   ---+++   '[n]}    const price${seed % 97} = lookUp_${seed + n}(order.lines, 'total');`;
  return `@@ -10,9 +10,9 @@ function part${seed}()\n${times(12, line).join('\n')}\n`;
}

const replies = times(CHANGES, (change) =>
  JSON.stringify(
    times(FILES, (file) => {
      const path = `packages/part${file % 20}/src/file${change * 100 + file}.ts`;
      const planted = change === CULPRIT && file === 150 ? '-  vat_rate: 19,\n' : '';
      return { old_path: path, new_path: path, diff: hunk(change * FILES + file) + planted };
    }),
  ),
);
const log = [
  "TypeError: Cannot read 'vat_rate' of order.lines",
  ...times(80, (n) => `expected price${n} at src/other${n}.ts:${n + 1}`),
];

function cpuMs(work) {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [Math.round((user + system) / 1000), result];
}

const [parsing, parsed] = cpuMs(() => replies.map((reply) => JSON.parse(reply)));
const [ranking, [first]] = cpuMs(() => {
  const mentions = mentionsIn(log.map((text, index) => ({ text, closeness: index === 0 ? 1 : 0.4 })));
  const schema = diffsSchema(redact);
  const changes = parsed.map((files) => ({ diffs: schema.parse(files) }));
  const weighed = weighChanges(new Examiner({ family: 'test', mentions, ciConfigPath: '.gitlab-ci.yml' }), changes);
  return rankSuspects(
    weighed.map((each, index) => ({ ...each, index })),
    { all: true, changes: CHANGES, outside: false },
  );
});

const megabytes = (replies.join('').length / 2 ** 20).toFixed(0);
console.log(`${CHANGES} changes of ${FILES} files, ${megabytes} MiB: ${parsing + ranking} ms of CPU`);
console.log(`ranking takes ${(ranking / parsing).toFixed(0)} times as long as parsing the JSON`);
if (first.index !== CULPRIT) throw new Error(`Change ${first.index} came first, and not the planted one.`);
if (parsing + ranking > LIMIT_MS) throw new Error(`That is over the limit of ${LIMIT_MS} ms.`);
