declare const redactedBrand: unique symbol;

/** Text that has been through redaction. Only `trace/redact.ts` makes one. */
export type Redacted = string & { readonly [redactedBrand]: true };
