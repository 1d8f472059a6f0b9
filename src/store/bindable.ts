/** libsql aborts the process on a boolean and cuts text at a NUL, which PostgreSQL refuses. Half a character is no UTF-8. */
export function bindable(value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  return typeof value === 'string' ? value.toWellFormed().replaceAll('\0', '\ufffd') : value;
}
