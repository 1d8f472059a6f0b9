import { fileName, sameFile } from '../../model/file-names.js';

/** In these languages a report names a test by its module or class, and often gives no file. */
const MODULE_FILE = /([^.]+)\.(?:py|rb|java|kt|scala|groovy|cs|php)$/;

/** A text that is only a path, as an editor, a log or GitLab's address of a file gives it. */
export class TypedPath {
  /** Its last part, which every path that matches has too. */
  readonly name: string;
  /** Without its extension, and with dots, as a report names the class or module that is in it. */
  readonly #module: string;

  private constructor(private readonly path: string) {
    this.name = fileName(path).basename;
    this.#module = path.replace(/\.\w+$/, '').replaceAll('/', '.');
  }

  static of(text: string): TypedPath | null {
    const path = text
      .replaceAll('\\', '/')
      .replace(/^\.\/|(?:\?ref_type=\w+)?(?:#L[\dL-]+)?$/g, '')
      .replace(/(?::\d+)*[:/]?$/, '');
    return /^\S*[./\\]\S*$/.test(text) && /\w/.test(path) ? new TypedPath(path) : null;
  }

  /** It is that file, or a folder above it. */
  covers(file: string): boolean {
    const [own, other] = [this.path.toLowerCase(), file.toLowerCase()];
    return sameFile(fileName(other), fileName(own)) > 0 || `/${other}`.includes(`/${own}/`);
  }

  /** `com.acme.TaxTest::adds` is in `src/test/java/com/acme/TaxTest.java`. */
  holdsClassOf(test: string): boolean {
    const stem = MODULE_FILE.exec(this.name)?.[1];
    const parts = /^[\w.$]+(?=::)/.exec(test)?.[0].split(/[.$]/) ?? [];
    if (!stem || !parts.includes(stem)) return false;
    const [own, other] = [`.${this.#module}`, `.${parts.slice(0, parts.lastIndexOf(stem) + 1).join('.')}`];
    return own.endsWith(other) || other.endsWith(own);
  }
}
