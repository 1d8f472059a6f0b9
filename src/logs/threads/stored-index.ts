import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { packageFile } from '../../config/package-files.js';
import type { LiteralIndex } from '../scan/literal-index.js';
import { RuleSet } from '../scan/rule-set.js';

const FILE = packageFile('dist/literal-index.bin');

/** The file begins with this. The rest is in the engine's own format. */
function fingerprintOf(categoriesJson: string): Buffer {
  return createHash('sha256').update(`${process.versions.v8} ${process.arch} ${categoriesJson}`).digest();
}

/** Building an index takes each thread longer than classifying a log. */
export function storeIndex(categoriesJson: string, file = FILE): void {
  const { index } = new RuleSet(JSON.parse(categoriesJson));
  writeFileSync(file, Buffer.concat([fingerprintOf(categoriesJson), serialize(index)]));
}

/** The stored index, if it is of exactly these categories. */
export function storedIndex(categoriesJson: string, file = FILE): LiteralIndex | undefined {
  if (!existsSync(file)) return undefined;
  const [stored, fingerprint] = [readFileSync(file), fingerprintOf(categoriesJson)];
  const isCurrent = fingerprint.equals(stored.subarray(0, fingerprint.length));
  return isCurrent ? deserialize(stored.subarray(fingerprint.length)) : undefined;
}
