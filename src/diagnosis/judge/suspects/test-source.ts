import { kindOf } from '../../../model/file-kinds.js';
import type { Mentions } from '../../../model/mentions.js';

/** Each takes an API call. */
const FILES_READ = 2;
const IMPORT =
  /^\s*(?:import|from|use|using|#include|\} from)\b.*|\b(?:require(?:_relative|_once)?|import)[ (]+['"].*|^\t(?:\w+ )?"[\w./-]+"$/;
const FROM_IMPORT = /^\s*from (\S+) import ([\w, ]+)/;
const FOLDER_INDEX = /\/(?:index|__init__|mod)$/;
const MAX_LINE_LENGTH = 300;

/** A failing test's file, and what it imports. */
export interface TestSource {
  path: string;
  /** As paths without an extension, which may lack their first folders. They are not redacted, and never quoted. */
  imports: string[];
  /** All of its words, in lower case. */
  words: ReadonlySet<string>;
}

/** The paths in the repository of the test files that the failure names most closely. `changed` are the range's. */
export function testFilesIn({ files }: Mentions, projectPath: string, changed: string[] = []): string[] {
  const paths = files.flatMap(({ text, line }) => {
    const written = text.split(`/${projectPath}/`).at(-1) ?? '';
    // Go prints `cart_test.go` without its folder, which is that of `cart.go`.
    const tested =
      /^[^/]+_test\.go$/.test(written) &&
      changed.find((each) => each.endsWith(`/${written.replace(/_test\.go$/, '.go')}`));
    const path = tested ? `${folderOf(tested)}/${written}` : written;
    const isFile = /\.[a-z]+$/.test(path) && (line !== null || path.includes('/'));
    return isFile && !path.startsWith('/') && kindOf(path, '') === 'test' ? path : [];
  });
  return [...new Set(paths)].slice(0, FILES_READ);
}

export function testSourceOf(path: string, text: string): TestSource {
  const imports = text
    .split(/\r?\n/)
    .flatMap((line) => IMPORT.exec(line.slice(0, MAX_LINE_LENGTH)) ?? [])
    .flatMap((line) => importedBy(line, folderOf(path)));
  const words = new Set(text.toLowerCase().match(/\w+/g));
  return { path, imports: [...new Set(imports.map((name) => name.replace(FOLDER_INDEX, '')))], words };
}

function importedBy(line: string, folder: string): string[] {
  const quoted = /["'<]([^"'>]+)/.exec(line)?.[1];
  if (quoted) {
    const isRelative = quoted.startsWith('.') || line.includes('require_relative');
    return [withoutExtension(isRelative ? resolved(folder, quoted) : quoted.replace(/^[@~]\//, ''))];
  }
  const [, module, names] = FROM_IMPORT.exec(line) ?? [];
  const dotted = module
    ? [module, ...(names ?? '').split(',').map((name) => `${module}.${name.trim().split(' ')[0]}`)]
    : (line.match(/\w+(?:(?:\.|::|\\)\w+)+/g) ?? []);
  return dotted.map((name) => name.replace(/^\.+|^crate::/, '').replace(/\.|::|\\/g, '/'));
}

export function isImported(path: string, { path: test, imports }: TestSource): boolean {
  // Go imports a folder, by an address that ends in it, and a test sees all of its own.
  if (path.endsWith('.go'))
    return folderOf(path) === folderOf(test) || imports.some((name) => name.endsWith(`/${folderOf(path)}`));
  const module = `/${withoutExtension(path).replace(FOLDER_INDEX, '')}`;
  return imports.some((name) => module.endsWith(`/${name}`));
}

function withoutExtension(path: string): string {
  return path.replace(/(?<=\w)\.(?:[cm]?[jt]sx?|py|rb|php|java|kt|scala|rs|cs|h|hpp|c|cc|cpp|vue)$/, '');
}

function folderOf(path: string): string {
  return path.split('/').slice(0, -1).join('/');
}

function resolved(folder: string, relative: string): string {
  const parts: string[] = [];
  for (const part of `${folder}/${relative}`.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}
