import { type ListedCategory, listCategories } from '../rules/list-categories.js';
import { readWrittenRules } from '../rules/written-rules.js';
import { classifySettings } from './classify-settings.js';
import { jsonLine, paint, print, printable } from './output/terminal.js';

export interface RulesOptions {
  json?: boolean;
  rules?: string[];
}

function table(categories: ListedCategory[]): string[] {
  const widthOf = (key: 'id' | 'family') => Math.max(...categories.map((category) => category[key].length));
  const [idWidth, familyWidth] = [widthOf('id'), widthOf('family')];
  return categories.map(({ id, family, description, builtIn, file }) => {
    const columns = [
      paint('bold', id.padEnd(idWidth)),
      paint('cyan', family.padEnd(familyWidth)),
      printable(description),
    ];
    return [...columns, ...(builtIn ? [] : [paint('dim', `(${file})`)])].join('  ');
  });
}

export async function listRules(options: RulesOptions): Promise<void> {
  const { rules, labelOf } = await classifySettings(options.rules);
  const categories = listCategories(readWrittenRules(rules));
  const lines = options.json
    ? categories.map((category) => jsonLine({ ...category, label: labelOf(category.rootCause) }))
    : table(categories);
  for (const line of lines) print(line);
}
