import { labelName } from '../../config/label-settings.js';
import type { Config } from '../../config/schema.js';
import { hasAnyLabel, type LabelScheme, namesRootCauses } from '../../model/root-cause.js';
import { type LabelReading, labelReader } from './read-label.js';

/** Each label of the project and its groups, with the number of incidents that have it. */
export type LabelUses = Map<string, number>;

export type TeamLabel = LabelReading & { uses: number };
export type ClearLabel = TeamLabel & { cause: string };

/** Most used first. */
export interface LabelSurvey {
  /** The clear ones that the configuration names. It names none of the rest. */
  known: ClearLabel[];
  clear: ClearLabel[];
  /** They are on incidents and may be root causes, but only a person can say which. */
  doubtful: TeamLabel[];
  noCauses: string[];
}

const KIND_OF_ISSUE = /\b(?:type|kind|category|tests?|ci)\b|^\P{L}+$/iu;

export function surveyLabels(uses: LabelUses, scheme: LabelScheme, config: Config): LabelSurvey {
  const read = labelReader(scheme.causes);
  const { incidents, openIncidents, reminders } = config;
  const otherPurpose = [incidents.labels, incidents.ignoreLabels, openIncidents.labels, reminders.onClose.exemptLabels];
  const configured = [
    ...scheme.causes.flatMap(({ label, aliases }) => [label, ...aliases]),
    ...scheme.obstacles.map(({ label }) => label),
    ...scheme.placeholders,
  ];
  const all = [...uses].map(([label, count]) => ({ ...read(label), uses: count })).sort((a, b) => b.uses - a.uses);
  const matched = all.filter(({ match, isNoCause }) => match && !isNoCause);

  const survey: LabelSurvey = { known: [], clear: [], doubtful: [], noCauses: [] };
  for (const each of all) {
    const { label, match } = each;
    const isKnown = hasAnyLabel([label], configured);
    const family = matched.filter(({ prefix }) => prefix.toLowerCase() === each.prefix.toLowerCase());
    if (match && !each.isNoCause && isClear(each, family) && labelName.safeParse(label).success)
      survey[isKnown ? 'known' : 'clear'].push({ ...each, cause: match.id });
    else if (isKnown) continue;
    else if (each.isNoCause || hasAnyLabel([label], otherPurpose.flat())) survey.noCauses.push(label);
    else if (each.uses > 0 && mayBeCause(each, family)) survey.doubtful.push(each);
  }
  return survey;
}

/** `family` are the labels with its prefix that name a cause, itself included. */
function isClear({ prefix, match, uses }: TeamLabel, family: TeamLabel[]): boolean {
  const used = family.filter((each) => each.uses > 0);
  if (namesRootCauses(prefix)) return used.length > 0 || (family.length > 1 && family.some(isSpecific));
  if (match?.specific) return used.some(isSpecific);
  // `infrastructure` is a cause where the team writes causes that way. `type::bug` beside `type::flaky` is none.
  const specific = used.filter(isSpecific).length;
  const amongCauses = specific > 1 || (specific > 0 && used.filter((each) => !isEverywhere(each.match)).length > 2);
  return amongCauses && !isEverywhere(match) && (uses > 0 || prefix !== '');
}

/** Nearly every tracker has a `bug` and a `regression`. */
function isEverywhere(match: TeamLabel['match']): boolean {
  return match?.id === 'code_change';
}

function isSpecific({ match }: TeamLabel): boolean {
  return match?.specific === true;
}

function mayBeCause({ label, prefix, match, resembles }: TeamLabel, family: TeamLabel[]): boolean {
  if (namesRootCauses(prefix)) return family.length > 0 || resembles !== null || !/\w[-_ ]$/.test(prefix);
  // `Ursache::Flaky Test` makes its siblings likely causes, and `type::flaky` does not.
  const isAmongCauses = prefix !== '' && family.filter(isSpecific).length > (KIND_OF_ISSUE.test(prefix) ? 1 : 0);
  return isAmongCauses || (match !== null && !isEverywhere(match)) || /flak/i.test(label);
}

/** Such as `rca::flaky-infra (on 2 incidents; perhaps flaky_test)`. */
export function describeLabel({ label, uses, match, resembles }: TeamLabel): string {
  const cause = match?.id ?? resembles;
  const problem = labelName.safeParse(label).success ? '' : '; rename it without commas and quotes';
  return `${label} (on ${uses} incident${uses === 1 ? '' : 's'}${cause ? `; perhaps ${cause}` : ''}${problem})`;
}

export const HOW_TO_MAP =
  'Put a root cause in labels.causes, as the label or an alias of a cause or as a new one. Put any other in labels.placeholders.';
