const TEST_AFFIX =
  /^(?:test|suite)[_-]|[_.-](?:(?:unit|integration)[_.-]?)?(?:spec|tests?|cy|SUITE)$|(?<=[a-z\d])(?:Unit|Integration)?(?:Tests?|Spec|Suite|IT)$|^Test(?=[A-Z])/;
/** Found in every folder, so they say nothing without it. */
const COMMON_STEMS = new Set(
  'index main mod lib init test spec utils util helper helpers types base readme'.split(' '),
);
const LAYOUT_FOLDER = /^(?:src|lib|app|tests?|specs?|unit|integration)$/;
const RELATED_EXTENSIONS = [
  /^[cm]?[jt]sx?$|^vue$|^svelte$/,
  /^(?:c|cc|cpp|cxx|h|hpp|m|mm)$/,
  /^(?:java|kt|groovy|scala)$/,
  /^exs?$/,
  /^(?:pm|pl|t)$/,
];
/** How sure it is that a log means this file. */
const MATCH = { path: 1, name: 0.8, prefix: 0.5, commonName: 0.3 };

export interface FileName {
  path: string;
  folder: string;
  basename: string;
  extension: string;
  /** Without its extension, case and separators, so that `line_item.rb` and `LineItem` compare. */
  stem: string;
  /** The stem of what it tests, or its own. */
  subject: string;
}

export function plain(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, '');
}

export function fileName(path: string): FileName {
  const [basename = '', folder = ''] = path.split('/').reverse();
  const dot = basename.lastIndexOf('.');
  const stem = dot > 0 ? basename.slice(0, dot) : basename;
  const extension = dot > 0 ? basename.slice(dot + 1) : '';
  return { path, folder, basename, extension, stem: plain(stem), subject: subjectOf(stem) };
}

export function subjectOf(name: string): string {
  return plain(name.replace(TEST_AFFIX, ''));
}

/** The name of a file's folder. Empty for one that says nothing of what the file is about. */
export function topicFolder(path: string): string {
  const folder = plain(fileName(path).folder);
  return LAYOUT_FOLDER.test(folder) ? '' : folder;
}

export function isCommonStem(stem: string): boolean {
  return COMMON_STEMS.has(stem);
}

/** From 0 to 1. A log may name a file from the file system's root, from a folder inside the repository, or by itself. */
export function sameFile(changed: FileName, named: FileName): number {
  if (changed.basename !== named.basename) return 0;
  if (changed.path === named.path) return MATCH.path;
  const byName = isCommonStem(changed.stem) ? MATCH.commonName : MATCH.name;
  if (changed.path.endsWith(`/${named.path}`)) return named.folder ? MATCH.path : byName;
  if (!named.path.endsWith(`/${changed.path}`)) return 0;
  if (changed.folder) return MATCH.path;
  // `web/package.json` is not the `package.json` at the top, but `/builds/acme/app/package.json` may be.
  return named.path.startsWith('/') ? byName : 0;
}

/**
 * From 0 to 1: how likely a test is about a file that it is not named after. `cart/index.test.ts` tests all of `cart/`,
 * and `cart-discounts.test.ts` tests one side of `cart.ts`.
 */
export function partOfSubject(file: FileName, test: FileName): number {
  if (!isSameLanguage(file, test))
    return file.stem === test.subject && test.stem !== test.subject && !isCommonStem(file.stem) ? MATCH.prefix : 0;
  if (isCommonStem(test.subject)) return file.folder === test.folder && topicFolder(test.path) ? MATCH.name : 0;
  const words = test.basename.replace(TEST_AFFIX, '').split(/[_.-]|(?<=[a-z])(?=[A-Z])/);
  const isPrefix = words.some((_, count) => plain(words.slice(0, count).join('')) === file.stem);
  return isPrefix && !isCommonStem(file.stem) ? MATCH.prefix : 0;
}

/** A file and its test, or a header and its source: `user.rb` and `user_spec.rb`, but not two files called `user.rb`. */
export function areRelated(one: FileName, other: FileName): boolean {
  if (one.basename === other.basename || one.subject !== other.subject) return false;
  return isSameLanguage(one, other) && (!isCommonStem(one.subject) || one.folder === other.folder);
}

function isSameLanguage(one: FileName, other: FileName): boolean {
  return (
    one.extension === other.extension ||
    RELATED_EXTENSIONS.some((related) => related.test(one.extension) && related.test(other.extension))
  );
}
