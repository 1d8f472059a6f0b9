/** What git forbids in a name, and braces, which would be a placeholder that is misspelt. */
const FORBIDDEN = /[\x00-\x20\x7f~^:?*[\\{}]|\.\.|\/\/|^[-/.]|\/\.|[/.]$|\.lock(?:\/|$)/;

export function isBranchName(name: string): boolean {
  return !FORBIDDEN.test(name);
}

/** In a protected branch's name, `*` stands for anything, slashes included. */
export function protects(rule: string, branch: string): boolean {
  return new RegExp(`^${rule.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`).test(branch);
}
