import { type Dialect, each } from './dialect.js';
import type { Phase } from './steps.js';

/** The runner's sections, and the headings that are left of them in text pasted from the job page. */
const STAGES: [Phase, RegExp][] = [
  [
    'setup',
    /^section_start:\d+:(?:resolve_secrets|prepare_(?:executor|script)|get_sources|restore_cache|download_art)/,
  ],
  [
    'setup',
    /^Running with gitlab-(?:ci-multi-)?runner |^Preparing the "[\w+-]+" executor|^Getting source from Git rep/,
  ],
  ['script', /^section_start:\d+:(?:step_\w+|build_script)\b|^Executing "(?:step_\w+|build_script)" stage/],
  ['upload', /^section_start:\d+:upload_artifacts_on_success|^Uploading artifacts for successful job/],
  ['after', /^section_start:\d+:(?:after_script|archive_cache|upload_artifacts_on_failure|cleanup_file_variables)/],
  ['after', /^Running after[_ ]script|^Saving cache for (?:successful|failed) job|^Uploading artifacts for failed job/],
  ['after', /^Cleaning up (?:project directory and )?file based variables/],
];
const STAGE_STARTS = [
  'section_start:',
  'Running with ',
  'Running after',
  'Preparing the "',
  'Getting source',
  'Executing "',
  'Uploading artifacts for',
  'Saving cache for',
  'Cleaning up project',
  'Cleaning up file',
];

export const gitlab: Dialect = {
  signature: new RegExp(STAGES.map(([, { source }]) => source).join('|')),
  lastWords: /^ERROR: (?:Job|Preparation) failed/,
  open: (steps) => ({
    markers: {
      '$ ': (line, index) => steps.beginCommand(index, line.slice(2)),
      ...each(STAGE_STARTS, (line, index) => {
        const phase = STAGES.find(([, marker]) => marker.test(line))?.[0];
        if (phase) steps.begin(phase, index);
      }),
      "Job's log exceeded limit of": (_, index) => steps.cut(index),
      'ERROR: Job failed': (_, index) => steps.failJob(index),
      'Job succeeded': (line) => line === 'Job succeeded' && steps.endJob('passed'),
    },
  }),
};
