import picomatch from 'picomatch';

const SECTION = /^\^?\[([^\]]+)\](?:\[\d+\])?(?:\s+(.*))?$/;
const ENTRY = /^(!?)((?:\\.|\S)+)\s*(.*)$/;

interface Entry {
  section: string;
  excludes: boolean;
  matches: (file: string) => boolean;
  owners: string[];
}

/** Reads a CODEOWNERS file as GitLab does: in each section the last matching entry counts. */
export function parseCodeOwners(text: string): (file: string) => string | null {
  const entries: Entry[] = [];
  let section = { name: '', owners: [] as string[] };
  for (const line of text.split('\n').map((each) => each.trim())) {
    const [, name, defaults] = SECTION.exec(line) ?? [];
    const [, negation, pattern, rest] = ENTRY.exec(line) ?? [];
    if (name) section = { name: name.toLowerCase(), owners: ownersIn(defaults) };
    else if (pattern && !line.startsWith('#')) {
      const owners = ownersIn(rest);
      entries.push({
        section: section.name,
        excludes: negation === '!',
        matches: matcherOf(pattern),
        owners: owners.length ? owners : section.owners,
      });
    }
  }

  return (file) => {
    const matching = entries.filter((entry) => entry.matches(file.replace(/^\.?\//, '')));
    const excluded = new Set(matching.filter((entry) => entry.excludes).map((entry) => entry.section));
    const lastBySection = new Map(
      matching.filter((entry) => !excluded.has(entry.section)).map((entry) => [entry.section, entry]),
    );
    return [...new Set([...lastBySection.values()].flatMap((entry) => entry.owners))].join(' ') || null;
  };
}

function ownersIn(text = ''): string[] {
  return text
    .replace(/(?:^|\s)#.*/, '')
    .split(/\s+/)
    .filter((word) => word.includes('@'));
}

function matcherOf(pattern: string): (file: string) => boolean {
  const path = pattern.replace(/\\([ #])/g, '$1');
  const anchored = path.startsWith('/') ? path.slice(1) : `**/${path}`;
  return picomatch(anchored.endsWith('/') || !anchored ? `${anchored}**` : anchored, {
    dot: true,
    nobrace: true,
    noextglob: true,
    nonegate: true,
  });
}
