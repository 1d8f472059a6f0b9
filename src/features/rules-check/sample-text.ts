import { type AST, RegExpParser } from '@eslint-community/regexpp';

/** Tried in turn for a character class. The first few are unlikely to spell anything that a pattern looks for. */
const CHARACTERS = [...'q7Z_ /.:-=#x0a1', ...Array.from({ length: 94 }, (_, i) => String.fromCharCode(33 + i)), '\t'];
const CHOICES_PER_CLASS = 6;
const MAX_REPEATS = 200;

const parser = new RegExpParser();
const membersByClass = new Map<string, string[]>();

/** Picks one of `count` options. */
export type Choose = (count: number) => number;

export function parsePattern(source: string): AST.Pattern {
  return parser.parsePattern(source);
}

/** Variant 0 takes the first option everywhere. The others are arbitrary, and the same on every run. */
export function chooser(variant: number): Choose {
  let state = Math.imul(variant, 0x9e3779b1);
  return (count) => {
    if (variant === 0) return 0;
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
}

function membersOf({ raw }: AST.Node): string[] {
  let members = membersByClass.get(raw);
  if (!members) {
    const characterClass = new RegExp(raw);
    members = [...new Set([...CHARACTERS, ...raw])].filter((c) => characterClass.test(c)).slice(0, CHOICES_PER_CLASS);
    membersByClass.set(raw, members);
  }
  return members;
}

/** A text that the node probably matches. Assertions and backreferences are passed over, so the caller checks. */
export function sampleOf(node: AST.Node, choose: Choose): string {
  switch (node.type) {
    case 'Pattern':
    case 'Group':
    case 'CapturingGroup': {
      const alternative = node.alternatives[choose(node.alternatives.length)];
      return alternative ? sampleOf(alternative, choose) : '';
    }
    case 'Alternative':
      return node.elements.map((element) => sampleOf(element, choose)).join('');
    case 'Quantifier': {
      const length = Math.min(node.max, node.min + choose(3), MAX_REPEATS);
      return Array.from({ length }, () => sampleOf(node.element, choose)).join('');
    }
    case 'Character':
      return String.fromCharCode(node.value);
    case 'CharacterClass':
    case 'CharacterSet': {
      const members = membersOf(node);
      return members[choose(members.length)] ?? '';
    }
    default:
      return '';
  }
}

/** A text that takes a match from the start of the pattern to this node. */
export function textLeadingTo(node: AST.Node): string {
  const { parent } = node;
  if (!parent) return '';
  const siblings: AST.Node[] = parent.type === 'Alternative' ? parent.elements : [node];
  const before = siblings.slice(0, siblings.indexOf(node)).map((sibling) => sampleOf(sibling, chooser(0)));
  return textLeadingTo(parent) + before.join('');
}
