import { readStatus } from '../features/explain/status.js';
import { statusText } from '../features/explain/status-text.js';
import { jsonLine, print, printLines } from './output/terminal.js';
import { withReader } from './with-reader.js';

const EXIT_CODES = { green: 0, unknown: 1, red: 3 };

export function status({ json }: { json?: boolean }): Promise<void> {
  return withReader(undefined, async (context) => {
    const { CI_PROJECT_PATH: projectPath, CI_JOB_NAME: name } = process.env;
    const answer = await readStatus(context, undefined, projectPath && name ? { projectPath, name } : undefined);
    process.exitCode = EXIT_CODES[answer.state];
    if (json) print(jsonLine(answer));
    else printLines(statusText(answer, context.now()));
  });
}
