import { unlessDenied } from '../../gitlab/errors.js';
import { UsageError } from '../../model/errors.js';
import type { Project } from '../../model/pipeline.js';
import { QUARANTINE_FILE } from '../../quarantine/entry.js';
import { parseQuarantine } from '../../quarantine/file.js';
import type { Context } from '../context.js';
import { type Check, failed, ok, warning } from './check.js';

const SUBJECT = 'quarantine';
const MOST_PROJECTS = 50;
const MOST_SCRIPTS = 10;
const READS_LIST = /\bquarantine["']?\s+(?:run|judge)\b|\bcomponent:.*\/quarantine@/;
const SCRIPT = /[\w./-]+\.(?:sh|bash|ya?ml)\b|(?<![\w/])\.\/[\w./-]+/g;

const withoutComments = (text: string): string => text.replace(/(?:^|\s)#.*/g, '');

/** Finds a quarantine file that is malformed, or that no job reads. */
export async function checkQuarantine(context: Context): Promise<Check[]> {
  const checks: Check[] = [];
  for (const project of (await context.scope.allProjects()).slice(0, MOST_PROJECTS))
    checks.push(...(await checkProject(context, project)));
  return checks;
}

async function checkProject(context: Context, project: Project): Promise<Check[]> {
  const { id, path, defaultBranch } = project;
  const text = defaultBranch && (await context.gitlab.repository.file(id, QUARANTINE_FILE, defaultBranch));
  if (!text) return [];
  try {
    if (parseQuarantine(text).length === 0) return [];
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const finding = `${path}: ${context.gitlab.redact(error.message).split('\n')[0]}`;
    return [failed(SUBJECT, finding, 'Correct that line. Until then the file excuses nothing.')];
  }
  if (await isRead(context, project, defaultBranch)) return [ok(SUBJECT, `A job of ${path} reads ${QUARANTINE_FILE}.`)];
  const finding = `I found no job of ${path} that reads its ${QUARANTINE_FILE}. Without one, the listed tests still fail their jobs.`;
  const fix = 'Put `rca-bot quarantine run --junit GLOB --` before the test command, or use the quarantine component.';
  return [warning(SUBJECT, finding, fix)];
}

/** Looks in the jobs' commands, and in the scripts and child pipelines that the configuration names. */
async function isRead({ gitlab }: Context, { id, ciConfigPath }: Project, branch: string): Promise<boolean> {
  const read = async (file: string) => withoutComments((await gitlab.repository.file(id, file, branch)) ?? '');
  const commands = withoutComments((await unlessDenied(gitlab.ci.configuredCommands(id, branch))) ?? '');
  const written = await read(ciConfigPath);
  if (READS_LIST.test(commands || written)) return true;
  const named = `${commands}\n${written}`.match(SCRIPT)?.map((file) => file.replace(/^\.?\//, '')) ?? [];
  for (const file of [...new Set(['package.json', 'Makefile', ...named])].slice(0, MOST_SCRIPTS))
    if (READS_LIST.test(await read(file))) return true;
  return false;
}
