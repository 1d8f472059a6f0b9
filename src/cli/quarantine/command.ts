import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, fstatSync, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants as system } from 'node:os';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { isatty } from 'node:tty';
import type { OutputWatcher } from '../../quarantine/other-failures.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'] as const;
/** A server that the tests left running may hold their output open for ever. */
const LAST_OUTPUT_MS = 200;

export interface Ending {
  /** As a shell would give it. */
  code: number;
  /** The one that ended the command, or that was passed on to it. */
  signal: NodeJS.Signals | null;
}

/** Node's own pipes are sockets, on which `echo > /dev/stderr` fails. Null where there is no mkfifo. */
function openPipe(file: string): { reader: Readable; writer: number } | null {
  if (spawnSync('mkfifo', [file]).status !== 0) return null;
  const fd = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = openSync(file, constants.O_WRONLY);
  return { reader: new Socket({ fd, writable: false }), writer };
}

/** Where both go to one log, one pipe keeps their lines in order. */
function hasOneOutput(): boolean {
  const [out, err] = [fstatSync(1), fstatSync(2)];
  return out.ino === err.ino && out.dev === err.dev;
}

async function passOn(from: Readable, to: NodeJS.WriteStream, watch: (text: string) => void): Promise<void> {
  from.on('data', (bytes: Buffer) => {
    to.write(bytes);
    watch(bytes.toString());
  });
  await once(from, 'close');
  watch('\n');
}

/** Runs the command with our input, output and signals. Throws if it cannot be started. */
export async function runCommand([program = '', ...args]: string[], watcher: OutputWatcher, scratch: string) {
  const out = openPipe(path.join(scratch, 'out'));
  const err = hasOneOutput() ? out : openPipe(path.join(scratch, 'err'));
  let received: NodeJS.Signals | null = null;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      received = signal;
      // A terminal has sent Ctrl-C to the command too, and a second one makes many runners skip their cleanup.
      if (signal !== 'SIGINT' || !isatty(0)) child.kill(signal);
    });
  }
  const child = spawn(program, args, { stdio: ['inherit', out?.writer ?? 'pipe', err?.writer ?? 'pipe'] });
  for (const pipe of new Set([out, err])) if (pipe) closeSync(pipe.writer);
  const readers = [out?.reader ?? child.stdout, child.stderr ?? (err === out ? null : err?.reader)];
  const passed = Promise.all(
    readers.map((reader, index) => reader && passOn(reader, index ? process.stderr : process.stdout, watcher.stream())),
  );
  try {
    const [code, signal] = (await once(child, 'exit')) as [number, null] | [null, NodeJS.Signals];
    await Promise.race([passed, setTimeout(LAST_OUTPUT_MS, null, { ref: false }).then(() => setImmediate())]);
    return { code: signal ? 128 + system.signals[signal] : code, signal: signal ?? received } satisfies Ending;
  } finally {
    for (const reader of readers) reader?.destroy();
    await passed;
  }
}
