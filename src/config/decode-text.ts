import { createRequire } from 'node:module';

// The detector takes up to 0.1 s and 50 MB in a thread, so both packages are loaded on first use.
const require = createRequire(import.meta.url);
const iconv = (): typeof import('iconv-lite') => require('iconv-lite');
const jschardet = (): typeof import('jschardet') => require('jschardet');

const UTF_16 = ['utf-16', 'utf-16-le', 'utf-16-be'];

/** The detector names no encoding for text with many control characters, such as a log's colours. */
function detect(bytes: Uint8Array, includeEncodings: string[]): string {
  const options = { includeEncodings, noMatchEncoding: 'utf-8', compatNames: false, maxBytes: bytes.length || 1 };
  return jschardet().chardet.detect(bytes, options).encoding ?? options.noMatchEncoding;
}

/** The detector unpacks its tables at its first text. This is for a moment when nothing waits for that. */
export function loadDetector(): void {
  detect(Buffer.from('text'), ['utf-8']);
}

/** A file as editors, spreadsheets and PowerShell save it, with LF for every line end. */
export function decodeText(bytes: Uint8Array): string {
  return iconv()
    .decode(bytes, detect(bytes, ['utf-8', ...UTF_16, 'ascii', 'cp1252']))
    .replace(/\r\n?/g, '\n');
}

export interface StreamDecoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

/** Of output that many programs wrote to, where one stray byte must not change how the rest is read. */
export function unicodeEncodingOf(start: Uint8Array): string {
  return detect(start, ['utf-8', ...UTF_16]);
}

export function streamDecoder(encoding: string): StreamDecoder {
  return iconv().getDecoder(encoding);
}
