import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from 'pino';

export type { Logger };

/** JSON lines on stderr. The secrets are blanked in every line, whatever put them there. */
export function createLogger(secrets: readonly string[], stream: DestinationStream = stderr()): Logger {
  const spellings = secrets.map((secret) => JSON.stringify(secret).slice(1, -1));
  return pino(
    {
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      hooks: { streamWrite: (line) => spellings.reduce((text, secret) => text.replaceAll(secret, '[REDACTED]'), line) },
    },
    stream,
  );
}

function stderr(): DestinationStream {
  return destination({ dest: 2, sync: true });
}
