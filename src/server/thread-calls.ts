import type { MessagePort, Worker } from 'node:worker_threads';
import { messageOf, UsageError } from '../model/errors.js';

type Methods = Record<string, (...args: never[]) => Promise<unknown>>;
type Call = { id: number; method: string; args: never[] };
type Answer = { id: number; result?: unknown; error?: { message: string; isUsage: boolean } };

/** Runs the methods that the thread at the other end of the port asks for. */
export function answerCalls(port: MessagePort, methods: Promise<Methods>): void {
  // Each call reports this failure.
  methods.catch(() => {});
  port.on('message', async ({ id, method, args }: Call) => {
    try {
      port.postMessage({ id, result: await (await methods)[method]?.(...args) } satisfies Answer);
    } catch (error) {
      const isUsage = error instanceof UsageError;
      port.postMessage({ id, error: { message: messageOf(error), isUsage } } satisfies Answer);
    }
  });
}

export interface Caller<Remote extends Methods> {
  /** A function that runs the thread's method of this name. */
  remote<Name extends keyof Remote & string>(method: Name): Remote[Name];
  /** Says why the thread has ended. Every unanswered or later call fails with that. */
  ended: Promise<Error>;
}

export function callerOf<Remote extends Methods>(thread: Worker): Caller<Remote> {
  const waiting = new Map<number, (answer: Answer) => void>();
  let lastId = 0;
  let end: Error | undefined;
  const ended = new Promise<Error>((resolve) => {
    thread.on('error', resolve).on('exit', (code) => resolve(new Error(`exit code ${code}`)));
  }).then((cause) => {
    end = new Error(`The task thread has ended: ${messageOf(cause)}`, { cause });
    for (const [id, settle] of waiting) settle({ id, error: { message: end.message, isUsage: false } });
    return end;
  });
  thread.on('message', (answer: Answer) => waiting.get(answer.id)?.(answer));

  async function call(method: string, args: never[]): Promise<unknown> {
    if (end) throw end;
    const id = ++lastId;
    thread.postMessage({ id, method, args } satisfies Call);
    const { result, error } = await new Promise<Answer>((resolve) => waiting.set(id, resolve));
    waiting.delete(id);
    if (error) throw error.isUsage ? new UsageError(error.message) : new Error(error.message);
    return result;
  }
  return { ended, remote: (method) => ((...args) => call(method, args)) as Remote[typeof method] };
}
