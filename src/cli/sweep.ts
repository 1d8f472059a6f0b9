import { drain, print, withApp } from './with-app.js';

export function sweep({ dryRun }: { dryRun?: boolean }): Promise<void> {
  let writes = 0;
  const report = (text: string): void => {
    writes++;
    print(text);
  };
  return withApp({ dryRun, report }, async (app) => {
    await app.context.store.queue.enqueue({ kind: 'sweep' }, 'routine');
    await drain(app, ['sweep', 'incident', 'pipeline']);
    if (writes === 0) print('Nothing to do.');
  });
}
