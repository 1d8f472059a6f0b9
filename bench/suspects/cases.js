import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { Examiner } from '../../dist/diagnosis/judge/suspects/examine.js';
import { pointsOutside } from '../../dist/diagnosis/judge/suspects/outside.js';
import { weighChanges } from '../../dist/diagnosis/judge/suspects/weigh.js';
import { diffsSchema } from '../../dist/gitlab/diffs.js';
import { Analyzer } from '../../dist/logs/analyzer.js';
import { mentionsIn } from '../../dist/logs/mentions/mentions.js';
import { redact } from '../../dist/logs/redact.js';
import { blamesEnvironment } from '../../dist/model/verdict-kinds.js';

const asGitLabSendsIt = ({ path, oldPath, status, patch }) => ({
  new_path: path,
  old_path: oldPath,
  diff: patch,
  new_file: status === 'added',
  deleted_file: status === 'deleted',
});

/**
 * Weighs each case as the bot would. A case is a JSON line with `repo`, `log` (a file in `logDir`), `culprit` (a `sha`,
 * or null) and `changes`, each with `sha`, `title` and `files` of `path`, `oldPath`, `status` and `patch`.
 */
export async function readCases(file, logDir) {
  const analyzer = await Analyzer.create();
  const cases = [];
  for (const line of readFileSync(file, 'utf8').trim().split('\n')) {
    const { repo, log, culprit, changes } = JSON.parse(line);
    const bytes = readFileSync(path.join(logDir, log));
    const { mentions = mentionsIn([]), ...verdict } = await analyzer.classify(Readable.from([bytes]), {
      mentions: true,
    });
    const ciConfigPath = bytes.includes('travis_time:') ? '.travis.yml' : '.gitlab-ci.yml';
    const diffed = changes.map(({ title, files }) => ({
      title,
      diffs: diffsSchema(redact).parse(files.map(asGitLabSendsIt)),
    }));
    cases.push({
      repo,
      culprit: changes.findIndex(({ sha }) => sha === culprit),
      environmental: blamesEnvironment(verdict),
      outside: pointsOutside(verdict, mentions),
      weighed: weighChanges(new Examiner({ family: verdict.family, mentions, ciConfigPath }), diffed),
    });
  }
  await analyzer.close();
  return cases;
}
