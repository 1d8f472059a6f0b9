// GitLab's method with our patterns: each one over the whole log in turn, ignoring case.
import { readFileSync } from 'node:fs';
import { builtInCategories } from '../dist/rules/built-in-rules.js';

const patterns = (await builtInCategories())
  .flatMap((category) => category.patterns)
  .map(({ match }) => new RegExp(match.source, 'im'));

let matches = 0;
for (const file of process.argv.slice(2)) {
  const log = readFileSync(file, 'utf8');
  matches += patterns.filter((pattern) => pattern.test(log)).length;
}
console.log(matches);
