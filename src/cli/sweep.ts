import { print } from './output/terminal.js';
import { drain, withApp } from './with-app.js';

export function sweep({ dryRun, history }: { dryRun?: boolean; history?: boolean }): Promise<void> {
  let writes = 0;
  const report = (text: string): void => {
    writes++;
    print(text);
  };
  return withApp({ dryRun, history, report }, async (app) => {
    await app.context.store.queue.enqueue({ kind: 'sweep' }, 'routine');
    await drain(app, [
      'sweep',
      'incident',
      'digest',
      'pipeline',
      'branches',
      'open-incidents',
      'merge-request-pipeline',
      'merge-request',
      'summary',
      'ingest',
      'upkeep',
    ]);
    if (writes === 0) print('Nothing to do.');
  });
}
