import { AsyncLocalStorage } from 'node:async_hooks';
import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from 'pino';

export type { Logger };

const LONGEST_BACKLOG = 1024 * 1024;
const ambientFields = new AsyncLocalStorage<object>();

/** Puts the fields on every line that the work logs, through whichever logger. */
export function withLogFields<Result>(fields: object, work: () => Result): Result {
  return ambientFields.run(fields, work);
}

/** JSON lines on stderr. The secrets are blanked in every line, whatever put them there. */
export function createLogger(secrets: readonly string[], stream: DestinationStream = stderr()): Logger {
  const spellings = secrets.map((secret) => JSON.stringify(secret).slice(1, -1));
  return pino(
    {
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      mixin: () => ({ ...ambientFields.getStore() }),
      hooks: { streamWrite: (line) => spellings.reduce((text, secret) => text.replaceAll(secret, '[REDACTED]'), line) },
    },
    stream,
  );
}

/** A log that cannot be written, on a full disk for one, must not stop the bot. */
function stderr(): DestinationStream {
  return destination({ dest: 2, sync: true, maxLength: LONGEST_BACKLOG }).on('error', () => {});
}
