import { FAILING_SPEC } from '../../src/demo/sample-logs.js';
import { failureRecords } from '../../src/history/export-failures.js';

export const passing = (name) => ({
  classname: 'User',
  name,
  file: './spec/models/user_spec.rb',
  status: 'success',
  execution_time: 1.5,
});
export const failing = (name, output = 'expected a name, got nil') => ({
  ...passing(name),
  status: 'failed',
  system_output: output,
});

/** A job that reports these tests, and fails if one of them does. */
export function specJob(tests) {
  return {
    name: 'rspec',
    tests,
    log: FAILING_SPEC,
    status: tests.some(({ status }) => status === 'failed') ? 'failed' : 'success',
  };
}

/** What `export failures` would print. */
export async function recorded(stage) {
  await stage.settle();
  const records = [];
  for await (const chunk of failureRecords(stage.running.app.context, 0)) records.push(...chunk);
  return records;
}
