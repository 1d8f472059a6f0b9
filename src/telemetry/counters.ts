import { Counter, Registry } from 'prom-client';

/** What this process has done since it started. */
export class Counters {
  readonly registry = new Registry();
  readonly gitlabCalls = this.#counter('gitlab_calls', 'Requests to GitLab, retries included.', ['method']);
  readonly gitlabErrors = this.#counter(
    'gitlab_errors',
    'Requests that failed. The status "none" is no usable answer.',
    ['status'],
  );
  readonly tasks = this.#counter('tasks', 'Runs of tasks: done, postponed or failed.', ['kind', 'outcome']);

  #counter<Label extends string>(name: string, help: string, labelNames: Label[]): Counter<Label> {
    return new Counter({ name: `rca_${name}_total`, help, labelNames, registers: [this.registry] });
  }
}
