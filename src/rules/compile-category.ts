import { requiredLiterals } from './required-literals.js';
import { type Category, type Expression, type Pattern, parseExpression } from './rule.js';
import type { CategoryDefinition, PatternDefinition } from './rule-schema.js';

function compileExpression(text: string, ignoreCase: boolean): Expression {
  const expression = parseExpression(text, ignoreCase);
  return { ...expression, literals: requiredLiterals(expression.source, expression.ignoreCase) };
}

function compilePattern(written: PatternDefinition, category: CategoryDefinition, summary: boolean): Pattern {
  const pattern = typeof written === 'string' ? { match: written } : written;
  const compile = (text: string) => compileExpression(text, category.ignoreCase);
  const optional = (text?: string) => (text ? compile(text) : null);
  return {
    match: compile(pattern.match),
    with: (pattern.with ?? []).map(compile),
    followedBy: optional(pattern.followedBy),
    unless: optional(pattern.unless),
    command: optional(pattern.command),
    during: pattern.during ?? [],
    notDuring: pattern.notDuring ?? [],
    quote: optional(pattern.quote),
    title: optional(pattern.title),
    strength: pattern.strength ?? category.strength,
    summary,
    linesBefore: pattern.linesBefore ?? 0,
  };
}

export function compileCategory(definition: CategoryDefinition & { origin?: unknown }): Category {
  const { strength, ignoreCase, summaries, examples, origin, lasting, ...fields } = definition;
  return {
    ...fields,
    advice: definition.advice ?? null,
    patterns: [
      ...definition.patterns.map((pattern) => compilePattern(pattern, definition, false)),
      ...summaries.map((pattern) => compilePattern(pattern, definition, true)),
    ],
    wording: definition.wording.map((pattern) => compilePattern(pattern, definition, false)),
    lasting: lasting ? { ...lasting, when: compileExpression(lasting.when, ignoreCase) } : null,
    commands: definition.commands.map((command) => compileExpression(command, ignoreCase)),
  };
}
