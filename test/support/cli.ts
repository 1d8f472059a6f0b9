import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { scratchDir } from './stage.js';

export const CLI = packageFile('dist/cli/main.js');

/** Starts the built command in an empty folder, with no variables but the given ones. */
export function startCli(args, { env = {}, cwd = scratchDir(), maxFileBlocks = 0, cli = CLI } = {}) {
  // A limit on the size of files fails writes as a full disk does, and needs no privileges.
  const limit = maxFileBlocks ? ['/bin/sh', '-c', `ulimit -f ${maxFileBlocks} && exec "$@"`, 'sh'] : [];
  const [command, ...rest] = [...limit, process.execPath, cli, ...args];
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
