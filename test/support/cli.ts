import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { scratchDir } from './stage.js';

/** `npm test` names a bundle of the build, which starts in under half the time. */
export const CLI = packageFile(process.env.TEST_CLI ?? 'dist/cli/main.js');
/** Optimising takes a quarter of the CPU time of a process that lives for a second. */
const ENGINE_FLAGS = process.env.TEST_CLI ? ['--no-opt', '--liftoff-only'] : [];

/** Starts the built command in an empty folder, with no variables but the given ones. */
export function startCli(args, { env = {}, cwd = scratchDir(), maxFileBlocks = 0, cli = CLI } = {}) {
  // A limit on the size of files fails writes as a full disk does, and needs no privileges.
  const limit = maxFileBlocks ? ['/bin/sh', '-c', `ulimit -f ${maxFileBlocks} && exec "$@"`, 'sh'] : [];
  const [command, ...rest] = [...limit, process.execPath, ...ENGINE_FLAGS, cli, ...args];
  const child = spawn(command, rest, { env, cwd });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  return { child, output, done: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

export const runCli = (args, options) => startCli(args, options).done;
