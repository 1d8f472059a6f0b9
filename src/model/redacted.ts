declare const redactedBrand: unique symbol;

/** Text that has been through redaction. Only `logs/redact.ts` makes one. */
export type Redacted = string & { readonly [redactedBrand]: true };

export const MASK = '[REDACTED]';

/** A mask, with the tag that it has in a name. */
export const ANY_MASK = /\[REDACTED\](?:~[a-z]{2,5})?/g;
