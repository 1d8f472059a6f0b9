// The import rules of docs/architecture.md.
const FOLDERS =
  `model config telemetry markdown rules logs gitlab quarantine store pipelines history breaks diagnosis publish queue
  incidents reports features app.ts dashboard server simulator demo cli index.ts`.split(/\s+/);

const PURE = [
  '^src/(model|reports|logs/(dialects|scan|rank|excerpt|mentions|inputs|failures)|history/(clusters|records)|breaks/timeline|diagnosis/(judge|view))/',
  '^src/features/[^/]+/(decide|view)(/|\\.ts$)',
  '^src/incidents/(?!gather/)',
  '^src/quarantine/(?!file|report)',
  '^src/pipelines/(record|failures|match-tests)\\.ts$',
  '^src/(config/(schema|.*-settings)|markdown/(escape|marker|plain-text)|rules/rule|gitlab/ci-links|history/(types|break-record|break-record|red-hours|teams)|diagnosis/[^/]+)\\.ts$',
  '^src/logs/(redact|reason-cluster|masks|log-classifier|read/(?!log-))',
];
const PURE_PACKAGES =
  '^(crypto|buffer|util|string_decoder)$|^node_modules/(zod|yaml|luxon|re2js|picomatch|fastest-levenshtein|node-cron)/';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    forbid('no-cycle', {}, { circular: true }),
    ...FOLDERS.slice(0, -1).map((folder, index) =>
      forbid('only-from-above', { path: `^src/${folder}` }, { path: `^src/(${FOLDERS.slice(index + 1).join('|')})` }),
    ),
    forbid('no-other-feature', { path: '^src/features/([^/]+)/' }, { path: '^src/features/(?!$1/)[^/]+/' }),
    forbid('only-gitlab-knows-gitbeaker', { pathNot: '^src/gitlab/' }, { path: '^node_modules/@gitbeaker/' }),
    forbid('undeclared-package', {}, { dependencyTypes: ['npm-no-pkg'] }),
    forbid('pure', { path: PURE }, { pathNot: [...PURE, PURE_PACKAGES], dependencyTypesNot: ['type-only'] }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
