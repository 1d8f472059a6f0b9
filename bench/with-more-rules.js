// Usage: with-more-rules.js FACTOR FILE...
// Scans in one thread with FACTOR times the rules. Each copy has its letters shifted, which gives it literals of its
// own, as the rules of other tools would have.
import { readFileSync } from 'node:fs';
import { LogClassifier } from '../dist/logs/log-classifier.js';
import { RuleSet } from '../dist/logs/scan/rule-set.js';
import { builtInCategories } from '../dist/rules/built-in-rules.js';

const [factor, ...files] = process.argv.slice(2);
const builtIn = await builtInCategories();

function shifted(category, by) {
  const shift = (text) =>
    text.replace(/[a-z]/g, (letter) => String.fromCharCode(97 + ((letter.charCodeAt(0) - 97 + by) % 26)));
  const copy = (expression) => ({ ...expression, literals: expression.literals.map(shift) });
  const patterns = category.patterns.map((pattern) => ({
    ...pattern,
    match: copy(pattern.match),
    with: pattern.with.map(copy),
  }));
  return { ...category, id: `${category.id}_${by}`, patterns };
}

const copies = Array.from({ length: Number(factor) - 1 }, (_, n) =>
  builtIn.map((category) => shifted(category, n + 1)),
);
const rules = new RuleSet([...builtIn, ...copies.flat()]);
for (const file of files) {
  const classifier = new LogClassifier(rules);
  classifier.push(readFileSync(file, 'utf8'));
  classifier.finish();
}
