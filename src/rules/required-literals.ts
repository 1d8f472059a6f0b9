import { type AST, RegExpParser } from '@eslint-community/regexpp';

/** More of a literal than this hardly filters better. */
const MAX_LITERAL_LENGTH = 32;
const MAX_ALTERNATIVES = 32;

/** What is known about the text that part of a pattern matches. */
interface Knowledge {
  /** All the strings it can match, if they are few. */
  exact: string[] | null;
  /** One of these is in every match. */
  required: string[] | null;
}

const NOTHING: Knowledge = { exact: null, required: null };
const EMPTY: Knowledge = { exact: [''], required: null };

const parser = new RegExpParser();

/** Logs are full of these, so almost any other part of a pattern filters better. */
const COMMON = ['https', 'http/', 'got ', 'status '];

/** Spaces and digits are common in logs, capitals less so and symbols such as ● are rare, so length alone would mislead. */
function rarity(literal: string): number {
  const weights = [...literal.slice(0, MAX_LITERAL_LENGTH)].map((c) =>
    c > '\x7f' ? 5 : /[\s\d]/.test(c) ? 0.4 : /[A-Z]/.test(c) ? 1.5 : 1,
  );
  return weights.reduce((sum, weight) => sum + weight, 0) * (COMMON.some((word) => word.startsWith(literal)) ? 0.2 : 1);
}

function quality(literals: string[] | null): number {
  return literals ? Math.min(...literals.map(rarity)) * (1 - literals.length / 200) : 0;
}

function better(a: string[] | null, b: string[] | null): string[] | null {
  return quality(b) > quality(a) ? b : a;
}

function ofCharacters(codes: number[], ignoreCase: boolean): Knowledge {
  const characters = codes.map((code) => String.fromCharCode(code));
  // The search folds the case of ASCII only.
  if (ignoreCase && characters.some((c) => c > '\x7f' && c.toLowerCase() !== c.toUpperCase())) return NOTHING;
  return { exact: [...new Set(characters.map((c) => (ignoreCase ? c.toLowerCase() : c)))], required: null };
}

function ofElement(node: AST.Element, ignoreCase: boolean): Knowledge {
  switch (node.type) {
    case 'Character':
      return ofCharacters([node.value], ignoreCase);
    case 'CharacterClass': {
      const codes = node.elements.flatMap((element) => (element.type === 'Character' ? [element.value] : []));
      const isShortList =
        !node.negate && codes.length === node.elements.length && codes.length > 0 && codes.length <= 6;
      return isShortList ? ofCharacters(codes, ignoreCase) : NOTHING;
    }
    case 'Assertion':
      return EMPTY;
    case 'Group':
    case 'CapturingGroup':
      return ofAlternatives(node.alternatives, ignoreCase);
    case 'Quantifier': {
      const { exact, required } = ofElement(node.element, ignoreCase);
      if (node.min === 0) return node.max === 1 && exact ? { exact: ['', ...exact], required: null } : NOTHING;
      const repeated =
        exact?.length === 1 ? exact.map((text) => text.repeat(Math.min(node.min, MAX_LITERAL_LENGTH))) : exact;
      return { exact: null, required: better(required, repeated) };
    }
    default:
      return NOTHING;
  }
}

/** `x+` begins and ends with `x`, which lengthens the literals on both sides of it. */
function partsOf(element: AST.Element, ignoreCase: boolean): Knowledge[] {
  const whole = ofElement(element, ignoreCase);
  if (element.type !== 'Quantifier' || element.min === 0 || whole.required?.length !== 1) return [whole];
  if (ofElement(element.element, ignoreCase).exact?.length !== 1) return [whole];
  const edge = { exact: whole.required, required: null };
  return [edge, NOTHING, edge];
}

function ofSequence(elements: AST.Element[], ignoreCase: boolean): Knowledge {
  let run = [''];
  let required: string[] | null = null;
  let unbroken = true;
  for (const next of elements.flatMap((element) => partsOf(element, ignoreCase))) {
    const { exact } = next;
    required = better(better(required, run), next.required);
    if (exact && run.length * exact.length <= MAX_ALTERNATIVES) {
      run = run.flatMap((start) => exact.map((end) => start + end));
    } else {
      run = exact ?? [''];
      unbroken = false;
    }
  }
  return { exact: unbroken ? run : null, required: better(required, run) };
}

function ofAlternatives(alternatives: AST.Alternative[], ignoreCase: boolean): Knowledge {
  const parts = alternatives.map(({ elements }) => ofSequence(elements, ignoreCase));
  const union = (key: keyof Knowledge) =>
    parts.every((part) => part[key]) ? [...new Set(parts.flatMap((part) => part[key] ?? []))] : null;
  return { exact: union('exact'), required: union('required') };
}

/** Strings of which every match holds at least one (in lower case with `ignoreCase`), or null if there are none. */
export function requiredLiterals(source: string, ignoreCase: boolean): string[] | null {
  const { required } = ofAlternatives(parser.parsePattern(source).alternatives, ignoreCase);
  if (!required || quality(required) === 0) return null;
  return [...new Set(required.map((literal) => literal.slice(0, MAX_LITERAL_LENGTH)))];
}
