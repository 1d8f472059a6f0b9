/** libsql aborts the process on a boolean and cuts text at a NUL, which PostgreSQL refuses. */
export function bindable(value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  return typeof value === 'string' ? value.replaceAll('\0', '\ufffd') : value;
}
