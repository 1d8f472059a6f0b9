import type { NewJob } from '../simulator/pipelines.js';
import type { SimTestCase } from '../simulator/records.js';
import { failedTrace } from './sample-logs.js';
import type { Subject } from './sample-suite.js';
import { specOf } from './sample-suite.js';

const titleOf = ({ model, example }: Subject): string => `${model.charAt(0).toUpperCase()}${model.slice(1)} ${example}`;

/** An RSpec job in which any number of specs fail, with its test report. */
export function suiteJob(name: string, suite: Subject[], failing: Subject[]): NewJob {
  const tests = suite.map((subject): SimTestCase => {
    const identity = { classname: subject.model, name: titleOf(subject), file: `./${specOf(subject)}` };
    return failing.includes(subject)
      ? { ...identity, status: 'failed', system_output: subject.message }
      : { ...identity, status: 'success' };
  });
  if (failing.length === 0) return { name, status: 'success', tests };
  const output = [
    'Failures:\n',
    ...failing.flatMap((subject, index) => [
      `  ${index + 1}) ${titleOf(subject)}`,
      `     Failure/Error: expect(${subject.model}).to be_sound\n`,
      `       ${subject.message}`,
      `     # ./${specOf(subject)}:42:in 'block (2 levels) in <top (required)>'\n`,
    ]),
    `${suite.length} examples, ${failing.length} failure${failing.length > 1 ? 's' : ''}\n\nFailed examples:\n`,
    ...failing.map((subject) => `rspec ./${specOf(subject)}:40 # ${titleOf(subject)}`),
  ];
  return { name, status: 'failed', tests, log: failedTrace('bundle exec rspec', output.join('\n')) };
}
