import type { RuleChanges } from '../config/rule-settings.js';
import { UsageError } from '../model/errors.js';

export interface Changes extends Partial<RuleChanges> {
  /** Put before the key's name in an error, such as `my-rules.yml: `. */
  where: string;
}

function refuseUnknownIds({ where, disable = [], override = {} }: Changes, known: Set<string>): void {
  for (const [key, ids] of Object.entries({ disable, override: Object.keys(override) })) {
    const unknown = ids.find((id) => !known.has(id));
    if (unknown === undefined) continue;
    throw new UsageError(`${where}${key}: there is no category ${unknown}. \`rca-bot rules list\` shows the ids.`);
  }
}

/** The user's categories, then the built-in ones that they do not replace, with the changes applied in order. */
export function customise<Category extends { id: string }>(
  added: Category[],
  builtIn: Category[],
  changes: Changes[],
): Category[] {
  const replaced = new Set(added.map(({ id }) => id));
  let categories = [...added, ...builtIn.filter(({ id }) => !replaced.has(id))];
  const known = new Set(categories.map(({ id }) => id));
  for (const change of changes) {
    refuseUnknownIds(change, known);
    const overrides = new Map(Object.entries(change.override ?? {}));
    categories = categories
      .filter(({ id }) => !change.disable?.includes(id))
      .map((category) => {
        const fields = overrides.get(category.id);
        return fields
          ? {
              ...category,
              ...fields,
              ...(fields.family && { familyFromCommand: false }),
              ...('transient' in fields && { lasting: null }),
            }
          : category;
      });
  }
  return categories;
}
