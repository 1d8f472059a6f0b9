import { type LabelSettings, labelName } from '../../config/label-settings.js';
import type { ClearLabel, LabelSurvey, LabelUses } from '../../incidents/labels/survey.js';
import { causeById, hasAnyLabel, isCauseScope, type LabelScheme, namesRootCauses } from '../../model/root-cause.js';

export interface LabelFacts {
  uses: LabelUses;
  survey: LabelSurvey;
  scheme: LabelScheme;
  settings: LabelSettings;
  /** Whether the file sets this key of `labels`. What a person wrote is never changed. */
  isWritten(...keys: string[]): boolean;
}

/** Settings to add under `labels`. */
export type LabelAdditions = Partial<Omit<LabelSettings, 'preset' | 'obstaclePrefix'>>;

interface Style {
  prefix: string;
  spell(id: string): string;
}

/** Maps the clear labels, and names the missing ones as the team would. `mapped` are the labels that it could map. */
export function decideLabels(facts: LabelFacts): { additions: LabelAdditions | null; mapped: ClearLabel[] } {
  const { uses, survey, scheme, settings, isWritten } = facts;
  const usesOf = (label: string): number | undefined => [...uses].find(([name]) => hasAnyLabel([name], [label]))?.[1];
  const open = scheme.causes.filter(({ id }) => isOpen(id, facts));
  // Aliases that a person wrote cannot be added to, so such a cause takes only one label.
  const fits = (each: ClearLabel): boolean =>
    !isWritten('causes', each.cause, 'aliases') ||
    each === survey.clear.find((other) => other.cause === each.cause && !isNested(other));
  const mapped = survey.clear.filter((each) => isOpen(each.cause, facts) && fits(each));
  const style = settings.preset || isWritten('prefix') ? null : styleOf([...survey.clear, ...survey.known]);
  const renames = open.some(({ id, label }) => style && usesOf(label) === undefined && style.spell(id) !== label);
  if (mapped.length === 0 && !renames) return { additions: null, mapped };

  const scope = style && scopeToTake(style.prefix.trim(), facts);
  const causes: LabelSettings['causes'] = {};
  for (const { id, label: present, aliases: presentAliases } of open) {
    const presentUses = usesOf(present);
    const own = mapped.filter(({ cause }) => cause === id);
    const candidates = [
      ...own.filter((each) => !isNested(each)),
      ...(presentUses === undefined ? [] : [{ label: present, uses: presentUses }]),
    ];
    const names = candidates.sort((a, b) => b.uses - a.uses).map((each) => each.label);
    const [label = style?.spell(id) ?? present, ...others] = names;
    const aliases = [...others, ...own.filter(isNested).map((each) => each.label)];
    if (aliases.length > 0) causes[id] = { label, aliases: [...presentAliases, ...aliases] };
    else if (label !== present || scope) causes[id] = isWritten('causes', id) ? { label } : label;
  }

  const additions: LabelAdditions = { ...scope, causes };
  const toName = scheme.obstacles.filter(({ id, label }) => usesOf(label) === undefined && !isWritten('obstacles', id));
  if (style && style.prefix !== scheme.prefix && toName.length > 0 && !isWritten('obstaclePrefix'))
    additions.obstacles = Object.fromEntries(toName.map(({ id }) => [id, style.spell(`unknown_because:${id}`)]));
  return { additions, mapped };
}

/** Nobody has chosen this cause's label, and a label that exists can be kept as an alias. */
function isOpen(id: string, { settings, scheme, uses, isWritten }: LabelFacts): boolean {
  if (typeof settings.causes[id] === 'string' || isWritten('causes', id, 'label')) return false;
  return !isWritten('causes', id, 'aliases') || !hasAnyLabel([...uses.keys()], [causeById(scheme, id).label]);
}

/** With the team's prefix as the bot's, their own causes under it count too, though they are not mapped. */
function scopeToTake(prefix: string, facts: LabelFacts): LabelAdditions | null {
  const { survey, scheme, isWritten } = facts;
  const needsPresent =
    survey.doubtful.some(({ label }) => isUnder(scheme.prefix, label)) ||
    scheme.causes.some(({ id, label }) => !isOpen(id, facts) && label === scheme.prefix + id);
  if (!isCauseScope(prefix) || prefix === scheme.prefix || needsPresent) return null;
  const placeholders = survey.noCauses.filter((label) => isUnder(prefix, label) && labelName.safeParse(label).success);
  if (placeholders.length === 0) return { prefix };
  return isWritten('placeholders') ? null : { prefix, placeholders };
}

function isUnder(prefix: string, label: string): boolean {
  return label.toLowerCase().startsWith(prefix.toLowerCase());
}

/** `rca::infrastructure::disk-full` is too narrow to be what the bot offers, however often it is used. */
function isNested({ label, prefix }: ClearLabel): boolean {
  return label.includes(':', prefix.length);
}

/** That of the most used family. One odd label, such as `type::flaky`, is no style. */
function styleOf(labels: ClearLabel[]): Style | null {
  const families = [...new Set(labels.map(({ prefix }) => prefix))]
    .map((prefix) => ({ prefix, members: labels.filter((each) => each.prefix === prefix) }))
    .filter(({ prefix, members }) => namesRootCauses(prefix) || new Set(members.map(({ cause }) => cause)).size > 1)
    .map((family) => ({ ...family, uses: family.members.reduce((sum, { uses }) => sum + uses, 0) }));
  const [family] = families.sort((a, b) => b.uses - a.uses);
  if (!family) return null;

  const { prefix } = family;
  const names = family.members.map(({ label }) => label.slice(prefix.length));
  const isCamel = names.some((name) => /[a-z][A-Z]/.test(name));
  const joint =
    commonestJoint(names) ?? (isCamel ? '' : (commonestJoint([prefix]) ?? /[_ ]$/.exec(prefix)?.[0] ?? '-'));
  const capitalFirst = names.every((name) => /^[A-Z]/.test(name));
  const capitalRest = isCamel || (capitalFirst && names.some((name) => /[-_ ][A-Z][a-z]/.test(name)));
  const allCapitals = names.every((name) => name === name.toUpperCase());
  const spellWord = (word: string, index: number): string => {
    if (allCapitals || (word === 'ci' && capitalFirst)) return word.toUpperCase();
    return (index === 0 ? capitalFirst : capitalRest) ? word.charAt(0).toUpperCase() + word.slice(1) : word;
  };
  const level = /[:/]+ ?$/.exec(prefix)?.[0] ?? joint;
  const spellLevel = (words: string): string => words.split('_').map(spellWord).join(joint);
  return { prefix, spell: (id) => prefix + id.split(':').map(spellLevel).join(level) };
}

function commonestJoint(texts: string[]): string | undefined {
  const joints = texts.flatMap((text) => /(?<=\w)[-_ ](?=\w)/.exec(text)?.[0] ?? []);
  const count = (joint: string): number => joints.filter((each) => each === joint).length;
  return joints.toSorted((a, b) => count(b) - count(a))[0];
}
