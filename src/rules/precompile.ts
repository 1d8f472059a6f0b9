// Run by `npm run build`.
import { precompileBuiltInRules } from './built-in-rules.js';

await precompileBuiltInRules();
