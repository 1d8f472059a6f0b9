import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { buildLabelScheme } from '../../src/config/label-scheme.js';
import { configSchema } from '../../src/config/schema.js';
import { ignoredInTemplates } from '../../src/features/check-templates.js';
import { readTemplates } from '../../src/markdown/templates.js';
import { folderWith } from '../support/files.js';

const scheme = buildLabelScheme(configSchema.parse({}).labels);

function faultsIn(files) {
  const folder = folderWith(files);
  return ignoredInTemplates(folder, scheme).map(
    ({ finding, fix }) => `${finding.replace(folder + path.sep, '')} ${fix}`,
  );
}

describe("a user's templates", () => {
  it.each([
    [
      'thread',
      'Hi\n{% if leading.accused %}\n{{ leading.accused.headline }}{% endif %}',
      /^thread\.md\.liquid:3: there is no field leading\.accused\.headline\. Use one of iid, /,
    ],
    [
      'thread',
      '{% if chosen %}{% else %}{% for s in leading.reason.changes %}{{ s.review.knid }}{% endfor %}{% endif %}',
      /:1: .* leading\.reason\.changes\.review\.knid\./,
    ],
    [
      'thread',
      '{% case guess.basis %}{% when "never" %}{{ gues }}{% endcase %}',
      /:1: there is no field gues\. Use one of guess, /,
    ],
    ['reminder', '{% if mentons %}Hi{% endif %}', /^reminder\.md\.liquid:1: there is no field mentons\./],
    ['change-link', '\n{{ change.link }}', /^change-link\.md\.liquid:2: there is no field .*link\./],
    ['incident', '{% unless true %}{{ pipeline.name }}{% endunless %}', /^incident\.md\.liquid:1: .* pipeline\.name\./],
    ['reminder', '{% if false %}{% render "nowhere" %}{% endif %}', /^reminder\.md\.liquid: .*nowhere/],
  ])('are found to read a missing field in any branch: %s holding %j', (name, source, fault) => {
    expect(faultsIn({ [`${name}.md.liquid`]: source })[0]).toMatch(fault);
  });

  it('are checked, whichever they replace', () => {
    const names = [...readTemplates(null).keys()];
    const faults = faultsIn(
      Object.fromEntries(
        [...readTemplates(null)].map(([name, { source }], index) => [
          `${name}.md.liquid`,
          `{{ no_field_${index}_ }}${source}`,
        ]),
      ),
    );

    expect(names.filter((name) => !faults.some((fault) => fault.startsWith(`${name}.md.liquid:1:`)))).toEqual([]);
  });

  it('may be copies of the built-in ones, and have variables of their own', () => {
    const copies = [...readTemplates(null).values()].map(({ file }) => [path.basename(file), readFileSync(file)]);
    const own =
      '{% for each in obstacles %}{% if before %}{{ before.id }}{% endif %}{% assign before = each %}{% endfor %}';

    expect(faultsIn({ ...Object.fromEntries(copies), 'reminder.md.liquid': own })).toEqual([]);
  });

  it('are named when they are misnamed, and other files are left alone', () => {
    expect(faultsIn({ 'reminder.md': '', 'README.md': '', 'thread.md.liquid.bak': '', 'notes.txt': '' })).toEqual([
      'reminder.md: this file is not read. Rename it to reminder.md.liquid.',
    ]);
  });
});
