import { createApp } from '../../src/app.js';
import { analyseAddress, explainResult, renderAnalysis } from '../../src/features/explain/explain.js';
import { postSummary } from '../../src/features/weekly-summary/post-summary.js';
import { withoutMarker } from '../../src/markdown/marker.js';
import { weekOf } from '../../src/reports/week.js';
import { sharedAnalyzer } from './shared-analyzer.js';

/** What `explain` says with no database, as on an engineer's own machine. */
export async function explained(stage, address) {
  const { environment, context: running } = stage.running.app;
  const { config, scheme, now, log } = running;
  const app = await createApp({
    environment,
    config,
    scheme,
    now,
    log,
    inMemory: true,
    createAnalyzer: sharedAnalyzer,
  });
  try {
    const analysis = await analyseAddress(app.context, address);
    return { ...(await explainResult(app.context, analysis)), text: renderAnalysis(app.context, analysis) };
  } finally {
    await app.close();
  }
}

export async function summaryOfThisWeek(stage) {
  const { id } = weekOf(stage.clock.now, 'UTC');
  await postSummary(stage.running.app.context, id);
  return withoutMarker(stage.tracker.issues.find(({ title }) => title.endsWith(id)).description);
}
