import { inputKey, spelling } from '../../../model/job-input.js';
import type { Move } from '../../moves.js';
import type { DescribedInput } from './compare-inputs.js';
import { type FailureText, librariesNamedIn } from './failure-text.js';

/** Parts of a package's name that its name in code often lacks. */
const AFFIXES =
  /^(?:python-|py(?=\w{3})|go-|node-|ruby-|django-(?=\w{4}))|[-.](?:python|py|binary|go|js|ruby|rs|v\d+)$/gi;
const GENERIC_ARTIFACT = /-(?:api|core|java|all|utils?|lib|client|sdk|jdk\d+)$/;

export interface Pointer {
  evidence: NonNullable<Move['evidence']>;
  /** The failure is of a kind that this brings about. Otherwise it only happened there. */
  fits: boolean;
}

/** Says of each of a job's inputs how its failure points at it, if it does. */
export function pointersOf(failure: FailureText, inputs: DescribedInput[]): (input: DescribedInput) => Pointer | null {
  const { inError, inStack, programs, isInterfaceError } = librariesNamedIn(failure);
  const byKey = new Map(inputs.map((input) => [inputKey(input), input]));
  const isAmong = (names: string[], input: DescribedInput | undefined): boolean =>
    input?.kind === 'package' && names.some((name) => isCalled(input, name));
  return (input) => {
    if (isAmong(inError, input) || failure.errors.some((line) => namesItsVersion(line, input)))
      return { evidence: 'error', fits: true };
    if (programs.includes(input.name)) return { evidence: 'error', fits: false };
    if (isAmong(inStack, input)) return { evidence: 'stack', fits: isInterfaceError };
    const dependants = input.neededBy?.map((name) => byKey.get(inputKey({ ...input, name }))) ?? [];
    return isInterfaceError && dependants.some((each) => isAmong([...inError, ...inStack], each))
      ? { evidence: 'dependant', fits: true }
      : null;
  };
}

/** Whether code that says `written`, such as `yaml.loader` or `ActiveSupport::Cache`, means this package. */
export function isCalled({ source, name, importedAs }: DescribedInput, written: string): boolean {
  const dotted = `${written.replace(/\/|::/g, '.')}.`;
  const aliases = Object.hasOwn(importedAs, spelling(name)) ? importedAs[spelling(name)] : [];
  if (aliases?.some((alias) => dotted.startsWith(`${alias}.`))) return true;
  if (`${written}/`.startsWith(`${name}/`)) return source !== 'system' || name.startsWith('lib');
  if (source === 'system') return name.startsWith('lib') && name.replace(/[\d.-]+(?:t64)?$/, '') === written;
  if (source === 'maven') {
    // A group alone is not enough: the repository's own classes may be in it.
    const [group = '', artifact = ''] = name.split(':');
    const words = [artifact, artifact.replace(GENERIC_ARTIFACT, '')].map((each) => each.split('-').at(-1));
    const isInGroup = dotted.startsWith(`${group.split('.', 2).join('.')}.`);
    return isInGroup && words.some((word) => dotted.includes(`.${word}.`));
  }
  const own =
    source === 'go'
      ? (name
          .replace(/\/v\d+$/, '')
          .split('/')
          .at(-1) ?? name)
      : name;
  const [first = '', second = ''] = dotted.split('.');
  const spellings = [own, own.replace(AFFIXES, '')].map(lettersOf);
  return [first, first + second].some((each) => spellings.includes(lettersOf(each)));
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

/** As in "removed in the NumPy 2.0 release" and "Your Ruby version is 3.3.0". */
function namesItsVersion(line: string, { kind, name, versions }: DescribedInput): boolean {
  if (kind !== 'package' && kind !== 'tool') return false;
  const lower = line.toLowerCase();
  const at = lower.indexOf(name.toLowerCase());
  // In a path, the name and the version only say where something is installed.
  if (at < 0 || /[\w/.-]/.test(lower[at - 1] ?? '')) return false;
  const version = /^["'`]?(?:[ @]|==| version:? (?:is )?)v?(\d+\.\d[\d.]*\b)/.exec(lower.slice(at + name.length))?.[1];
  return version !== undefined && versions.some((each) => `${each}.`.replace(/^v/, '').startsWith(`${version}.`));
}
