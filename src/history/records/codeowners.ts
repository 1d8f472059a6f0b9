import { fnmatch } from './fnmatch.js';

const SECTION = /^\^?\[(.*?)\](?:\[[\s\d]*\])?([@\w./\s+-]*)/;
const BROKEN_SECTION = /^\^?\[[^\]]+$/;
const ENTRY = /^(!?)(.*?)(?:(?<!\\)\s+(.*))?$/;
/** An email address, a role such as `@@maintainer`, or a user or group. */
const OWNER = /(?<![\w.+-])[\w.+-]+@[\w.-]*\w|(?<![\w@])@@?[\w.](?:[\w./-]*[\w-])?/g;
const DEFAULT_SECTION = 'codeowners';

interface Entry {
  excludes: boolean;
  matches: (path: string) => boolean;
  owners: string[];
}

/** Reads a CODEOWNERS file as GitLab does: in each section the last matching entry counts, unless any excludes the file. */
export function parseCodeOwners(text: string): (file: string) => string | null {
  const sections = new Map<string, Map<string, Entry>>();
  let section = { name: DEFAULT_SECTION, owners: '' };
  for (const line of text.split('\n').map((each) => each.trim())) {
    if (line === '' || line.startsWith('#') || BROKEN_SECTION.test(line)) continue;
    const [, name, defaults = ''] = SECTION.exec(line) ?? [];
    if (name !== undefined) {
      section = { name: name.toLowerCase(), owners: defaults };
      continue;
    }
    // There are no comments within a line: a name after `#` is an owner.
    const [, negation, written = '', owners = section.owners] = ENTRY.exec(line) ?? [];
    const pattern = fullPattern(written);
    const entries = sections.get(section.name) ?? new Map<string, Entry>();
    entries.delete(pattern);
    entries.set(pattern, { excludes: negation === '!', matches: fnmatch(pattern), owners: owners.match(OWNER) ?? [] });
    sections.set(section.name, entries);
  }

  return (file) => {
    const path = file.replace(/^(?:\.?\/)?/, '/');
    const owners = [...sections.values()].flatMap((entries) => {
      const matching = [...entries.values()].filter(({ matches }) => matches(path));
      return matching.some(({ excludes }) => excludes) ? [] : (matching.at(-1)?.owners ?? []);
    });
    return [...new Set(owners)].join(' ') || null;
  };
}

function fullPattern(written: string): string {
  const pattern = written.replace(/\\\s+/g, ' ');
  const anchored = pattern.startsWith('/') ? pattern : `/**/${pattern}`;
  return anchored.endsWith('/') ? `${anchored}**/*` : anchored;
}
