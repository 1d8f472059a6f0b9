import { execFile } from 'node:child_process';
import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

const NAMESPACES = ['--net', '--mount', '--uts', '--ipc', '--pid', '--fork', '--kill-child', '--mount-proc'];
const TIME_LIMIT_MS = 240_000;

const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** As the runner does: echo each command, and stop at the first that fails. */
function stepScript(commands) {
  const steps = commands.map((command) => `echo ${quote(`$ ${command}`)}\n${command}`);
  return `set -eo pipefail\n: | (eval ${quote(steps.join('\n'))})\n`;
}

function scratchFiles(recipe) {
  const projectFiles = Object.entries(recipe.files).map(([path, content]) => [
    `builds/acme/app/${path}`,
    typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`,
  ]);
  const exports = Object.entries(recipe.env).map(([name, value]) => `export ${name}=${quote(value)}`);
  return [
    ...projectFiles,
    ...(recipe.stub ? [['stub.json', JSON.stringify(recipe.stub)]] : []),
    ['setup.sh', [...exports, recipe.setup].join('\n')],
    ['version.sh', recipe.version],
    ['report.sh', recipe.report ? `cat ${recipe.report}` : ''],
    ['step.sh', stepScript(recipe.run)],
  ];
}

/** Runs a recipe in namespaces of its own, where loopback is the only network and every server ends with the job. */
export async function runRecipe(recipe, tools) {
  const scratch = await mkdtemp(join(tmpdir(), 'recording-'));
  try {
    await cp(new URL('sandbox', import.meta.url), scratch, { recursive: true });
    for (const [path, content] of scratchFiles(recipe)) {
      await mkdir(dirname(join(scratch, path)), { recursive: true });
      await writeFile(join(scratch, path), content, { mode: content.startsWith('#!') ? 0o755 : 0o644 });
    }
    await promisify(execFile)('unshare', [...NAMESPACES, 'bash', 'enter.sh', recipe.user], {
      cwd: scratch,
      env: { PATH: '/usr/local/bin:/usr/sbin:/usr/bin', TOOLS: tools },
      timeout: TIME_LIMIT_MS,
      killSignal: 'SIGKILL',
    });
    const read = (file) => readFile(join(scratch, file), 'utf8');
    const version = (await read('version')).match(/\d+(\.\d+)+/)?.[0];
    if (!version) throw new Error(`\`${recipe.version}\` printed no version.`);
    return {
      version,
      exitCode: Number(await read('exit-code')),
      output: await read('output'),
      report: await read('report'),
    };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
