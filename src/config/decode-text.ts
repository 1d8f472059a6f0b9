import { createRequire } from 'node:module';
import iconv from 'iconv-lite';

// Its CommonJS bundle loads in less than half the time that its modules take.
const { chardet }: typeof import('jschardet') = createRequire(import.meta.url)('jschardet');

const UNICODE = ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be'];

/** The detector names no encoding for text with many control characters, such as a log's colours. */
function detect(bytes: Uint8Array, includeEncodings: string[]): string {
  const options = { includeEncodings, noMatchEncoding: 'utf-8', compatNames: false, maxBytes: bytes.length || 1 };
  return chardet.detect(bytes, options).encoding ?? options.noMatchEncoding;
}

/** A file as editors, spreadsheets and PowerShell save it, with LF for every line end. */
export function decodeText(bytes: Uint8Array): string {
  return iconv.decode(bytes, detect(bytes, [...UNICODE, 'ascii', 'cp1252'])).replace(/\r\n?/g, '\n');
}

/** For output that many programs wrote to, where one stray byte must not change how the rest is read. */
export function unicodeDecoder(start: Uint8Array): iconv.DecoderStream {
  return iconv.getDecoder(detect(start, UNICODE));
}
