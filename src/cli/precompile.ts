// Run by `npm run build`.
import { storeIndex } from '../logs/threads/stored-index.js';
import { precompileBuiltInRules } from '../rules/built-in-rules.js';
import { loadRules } from '../rules/load-rules.js';

await precompileBuiltInRules();
storeIndex(JSON.stringify(await loadRules()));
