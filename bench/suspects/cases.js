import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { Examiner } from '../../dist/diagnosis/judge/suspects/examine.js';
import { pointsOutside } from '../../dist/diagnosis/judge/suspects/outside.js';
import { testFilesIn, testSourceOf } from '../../dist/diagnosis/judge/suspects/test-source.js';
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

const PROJECT = 'acme/app';

/** A test's file as it was when the job failed: at `sha`, or at `base` if the case leaves its edits out. */
function readTest({ clone, sha, base, omit }, file) {
  const blob = `${omit.includes(file) ? base : sha}:${file}`;
  const { status, stdout } = spawnSync('git', ['--git-dir', clone, 'cat-file', 'blob', blob], { encoding: 'utf8' });
  return status === 0 ? testSourceOf(file, stdout) : [];
}

/**
 * Weighs each case as the bot would. A case is a JSON line with `repo`, `log` (a file in `logDir`), `culprit` (a `sha`,
 * or null) and `changes`, each with `sha`, `title` and `files` of `path`, `oldPath`, `status` and `patch`.
 * With a `tree`, its failing tests are read from a clone.
 */
export async function readCases(file, logDir) {
  const analyzer = await Analyzer.create();
  const cases = [];
  for (const line of readFileSync(file, 'utf8').trim().split('\n')) {
    const { repo, log, culprit, changes, tree } = JSON.parse(line);
    const bytes = readFileSync(path.join(logDir, log));
    const { mentions = mentionsIn([]), ...verdict } = await analyzer.classify(Readable.from([bytes]), {
      mentions: true,
    });
    const ciConfigPath = bytes.includes('travis_time:') ? '.travis.yml' : '.gitlab-ci.yml';
    const diffed = changes.map(({ title, files }) => ({
      title,
      diffs: diffsSchema(redact).parse(files.map(asGitLabSendsIt)),
    }));
    const changed = changes.flatMap(({ files }) => files.map(({ path }) => path));
    const tests = tree ? testFilesIn(mentions, PROJECT, changed).flatMap((file) => readTest(tree, file)) : [];
    const examiner = new Examiner({ family: verdict.family, mentions, ciConfigPath });
    cases.push({
      collection: path.basename(file),
      repo,
      culprit: changes.findIndex(({ sha }) => sha === culprit),
      environmental: blamesEnvironment(verdict),
      outside: pointsOutside(verdict, mentions),
      weighed: weighChanges(examiner, diffed, tests),
    });
  }
  await analyzer.close();
  return cases;
}
