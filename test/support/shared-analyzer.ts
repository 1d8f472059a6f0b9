import { Analyzer } from '../../src/logs/analyzer.js';

const analyzers = new Map();

/** Starting a scanning thread costs as much as a whole scenario, so bots with the same rules share theirs. */
export async function sharedAnalyzer(options) {
  // A test may rewrite its rule files between two starts.
  if (options.rules?.paths?.length) return Analyzer.create(options);
  const key = JSON.stringify(options);
  if (!analyzers.has(key)) analyzers.set(key, Object.assign(await Analyzer.create(options), { close: async () => {} }));
  return analyzers.get(key);
}
