import { commandsIn, type JobConfig } from './ci-config.js';

/** Between a program and its verb, as in `git -C docs push`. */
const OPTIONS = String.raw`(?: -\S+(?: [^\s-]\S*)?){0,4}`;
const ARGUMENTS = String.raw`(?: [^\n;&|]{0,200})?`;
const anyOf = (...patterns: string[]): string => `(?:${patterns.join('|')})`;

/** No job may run these. */
const RELEASES = new RegExp(
  String.raw`\b${anyOf(
    `(?:npm|yarn|pnpm|bun|cargo|poetry|uv|lerna|changeset)${OPTIONS} publish`,
    `(?:gem|nuget|helm|git)${OPTIONS} push`,
    `mvnw?${ARGUMENTS} deploy`,
    String.raw`gradlew?${ARGUMENTS}[ :]publish(?!\w*Local)\w*`,
    'twine upload|semantic-release|release-cli|goreleaser(?= release| --|$)|glab (?:release|ci (?:run|trigger))|trigger/pipeline',
  )}\b(?![^\n;&|]*--(?:dry-run|version))`,
  'm',
);

/** A test may run these against a cluster or registry of its own, so a person decides by naming the job. */
const MAY_DEPLOY = new RegExp(
  anyOf(
    // Also as part of the name of a script or a target, such as `push_image.sh`.
    '(?<![a-z]|dotnet |install --)(?:push|deploy|publish(?!tomavenlocal)|upload|ship|promote|rollout)(?![a-z])',
    String.raw`\b(?:(?:make|run|yarn|pnpm|rake) [\w:-]*release|release[\w-]*\.sh)\b`,
    String.raw`\b(?:(?:skopeo|crane) (?:copy|cp|tag)|ko (?:build|apply)|pulumi up|bootBuildImage|auto-build-image|kaniko|jib)\b`,
    String.raw`\b(?:helm${OPTIONS} (?:install|upgrade)|(?:terraform|tofu|terragrunt)${OPTIONS} (?:apply|destroy))\b`,
    String.raw`(?<![\w.-])(?:kubectl|oc|helmfile|argocd|ansible-playbook|aws|gcloud|gsutil|az|s3cmd|rclone|vercel|netlify|flyctl|heroku|chromatic|fastlane|flyway|liquibase|ssh|scp|sftp|lftp)(?=[ \n]|$)`,
    String.raw`\brsync${ARGUMENTS} \S+:`,
    String.raw`\bcurl${ARGUMENTS} (?:-T|(?:-X ?|--request[ =])["']?(?:POST|PUT|PATCH|DELETE)|--data|--form|--json)\b`,
  ),
  'i',
);

/** A command that a job's configuration shows, and that changes something outside its pipeline. */
export interface ShippingCommand {
  /** Without its options, which may hold a secret. */
  words: string;
  isCertain: boolean;
}

export function shippingCommandIn(job: JobConfig, globals: Record<string, unknown> = {}): ShippingCommand | null {
  const text = textOf(job, { ...globals, ...job.variables });
  const release = RELEASES.exec(text);
  const [first, ...others] = (release ?? MAY_DEPLOY.exec(text))?.[0].split(' ') ?? [];
  return first ? { words: [first, ...others.slice(-1)].join(' '), isCertain: release !== null } : null;
}

/** What the job runs, a command to a line, without comments and without what it only prints. */
function textOf(job: JobConfig, variables: Record<string, unknown>): string {
  const image = JSON.stringify(job.image ?? '').includes('auto-build-image') ? 'auto-build-image' : '';
  return commandsIn([job.before_script, job.script, job.after_script, JSON.stringify([job.run, job.hooks]), image])
    .join('\n')
    .replace(/\$\{?(\w+)\}?/g, (written, name: string) => commandsIn(variables[name])[0] ?? written)
    .replace(/(?:\\\n|[ \t])+/g, ' ')
    .replace(/^ ?(?:#.*|echo [^\n;&|>`(]*)$/gm, '');
}
