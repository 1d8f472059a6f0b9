import { readdirSync, type Stats, statSync } from 'node:fs';
import path from 'node:path';
import { describeFileError } from '../../config/file-errors.js';
import { logTooLarge, MAX_LOG_BYTES } from '../../logs/read/log-batches.js';
import { type Log, unreadable } from './log.js';

export const STDIN = '-';

function fileLog(source: string, stats: Stats): Log {
  if (stats.size > MAX_LOG_BYTES) return unreadable({ source }, logTooLarge().message);
  return {
    provenance: { source },
    read: async (analyzer) => ({ verdict: await analyzer.classifyFile(source) }),
  };
}

/** Hidden entries are left out, and links to folders are not followed, since they can lead in a circle. */
function logsInFolder(folder: string): Log[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const source = path.join(folder, entry.name);
      return orUnreadable(source, () => {
        if (entry.isDirectory()) return logsInFolder(source);
        const stats = statSync(source);
        return stats.isFile() ? [fileLog(source, stats)] : [];
      });
    });
}

function orUnreadable(source: string, find: () => Log[]): Log[] {
  try {
    return find();
  } catch (error) {
    return [unreadable({ source }, describeFileError(error))];
  }
}

/** The logs of a file, a folder or stdin. */
export function localLogs(source: string): Log[] {
  if (source === STDIN) {
    return [
      { provenance: { source }, read: async (analyzer) => ({ verdict: await analyzer.classify(process.stdin) }) },
    ];
  }
  return orUnreadable(source, () => {
    const stats = statSync(source);
    const logs = stats.isDirectory() ? logsInFolder(source) : [fileLog(source, stats)];
    return logs.length > 0 ? logs : [unreadable({ source }, 'The folder holds no files.')];
  });
}
