import type { NewJob } from '../simulator/pipelines.js';
import type { SimTestCase } from '../simulator/records.js';
import { failedTrace } from './sample-logs.js';

/** One model of the simulated Rails application, with its one spec. */
export interface Subject {
  model: string;
  example: string;
  message: string;
}

export const SUBJECTS: [Subject, ...Subject[]] = [
  { model: 'user', example: 'falls back to the username', message: 'expected: "guest", got: nil' },
  { model: 'order', example: 'adds tax to the total', message: 'expected a total of 119, got 100' },
  {
    model: 'invoice',
    example: 'numbers invoices without gaps',
    message: "NoMethodError: undefined method 'sequence' for an instance of Invoice",
  },
  { model: 'session', example: 'expires after an hour', message: 'expected the session to be expired' },
  { model: 'report', example: 'exports every row', message: 'KeyError: key not found: :currency' },
  {
    model: 'coupon',
    example: 'cannot be used twice',
    message: 'ActiveRecord::RecordInvalid: Validation failed: Code has already been taken',
  },
];

export const FLAKY_SUBJECTS: [Subject, ...Subject[]] = [
  {
    model: 'checkout',
    example: 'shows the receipt',
    message: 'Capybara::ElementNotFound: Unable to find css ".receipt"',
  },
  {
    model: 'search',
    example: 'finds a product that was just added',
    message: 'expected the index to hold 3 products, but it held 2',
  },
  { model: 'upload', example: 'resumes after a pause', message: 'expected the upload to finish within 2 seconds' },
];

export const sourceOf = ({ model }: Subject): string => `app/models/${model}.rb`;
export const specOf = ({ model }: Subject): string => `spec/models/${model}_spec.rb`;
const classOf = ({ model }: Subject): string => model.charAt(0).toUpperCase() + model.slice(1);

function caseOf(subject: Subject, failed: boolean): SimTestCase {
  const identity = { classname: classOf(subject), name: subject.example, file: `./${specOf(subject)}` };
  return failed
    ? { ...identity, status: 'failed', system_output: subject.message }
    : { ...identity, status: 'success' };
}

/** The specs' job. `failing` fails it, and `without` leaves one spec out. */
export function specJob({ failing, without }: { failing?: Subject; without?: Subject } = {}): NewJob {
  const tests = [...SUBJECTS, ...FLAKY_SUBJECTS]
    .filter((each) => each !== without)
    .map((each) => caseOf(each, each === failing));
  if (!failing) return { name: 'rspec unit', status: 'success', tests, seconds: 840 };
  const title = `${classOf(failing)} ${failing.example}`;
  const output = [
    'Failures:\n',
    `  1) ${title}`,
    `     Failure/Error: expect(${failing.model}).to be_sound\n`,
    `       ${failing.message}`,
    `     # ./${specOf(failing)}:42:in 'block (2 levels) in <top (required)>'\n`,
    `${tests.length} examples, 1 failure\n\nFailed examples:\n`,
    `rspec ./${specOf(failing)}:40 # ${title}`,
  ];
  return {
    name: 'rspec unit',
    status: 'failed',
    tests,
    seconds: 780,
    log: failedTrace('bundle exec rspec', output.join('\n')),
  };
}

export const BUILD: NewJob = { name: 'build', stage: 'build', status: 'success', seconds: 240 };

export function failedBuild(command: string, output: string): NewJob {
  return { ...BUILD, status: 'failed', log: failedTrace(command, output) };
}
