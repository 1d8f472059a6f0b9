import { missingLabels } from '../../gitlab/installation.js';
import { readLabelUses } from '../../incidents/gather/read-label-uses.js';
import { describeLabel, HOW_TO_MAP, surveyLabels } from '../../incidents/labels/survey.js';
import type { Context } from '../context.js';
import { type Check, failed, ok, warning } from './check.js';

export async function checkLabels(context: Context): Promise<Check[]> {
  const { scheme, config } = context;
  const uses = await readLabelUses(context);
  const { clear, doubtful } = surveyLabels(uses, scheme, config);
  const checks: Check[] = [];

  const inUse = clear.filter((each) => each.uses > 0).map(({ label, cause }) => `${label} (${cause})`);
  if (inUse.length > 0) {
    const finding = `These root-cause labels are on incidents, but are not mapped: ${some(inUse, 20)}.`;
    checks.push(failed('labels', finding, 'Run `rca-bot setup`, or map them in labels.causes.'));
  }
  if (doubtful.length > 0) {
    const finding = `These labels may be root causes, and are not mapped: ${some(doubtful.map(describeLabel), 20)}.`;
    checks.push(warning('labels', finding, HOW_TO_MAP));
  }

  const missing = missingLabels([...uses.keys()], scheme).map((label) => label.name);
  const finding = `Missing: ${some(missing, 3)}.`;
  if (missing.length === 0) checks.push(ok('labels', 'Every label exists.'));
  else if (!config.labels.preset) checks.push(failed('labels', finding, 'Run `rca-bot setup`.'));
  else
    checks.push(
      warning('labels', finding, 'Run `rca-bot setup --labels`, or map them to labels of yours in labels.causes.'),
    );
  return checks;
}

function some(names: string[], most: number): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}
