// Run by `npm run build`. Reading the built-in rules from YAML takes several times as long as classifying a log.
import { writeFileSync } from 'node:fs';
import { COMPILED_RULES, compileBuiltInRules } from '../dist/rules/built-in-rules.js';

writeFileSync(COMPILED_RULES, JSON.stringify(await compileBuiltInRules()));
