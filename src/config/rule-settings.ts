/** What a user changes about the built-in categories. */
export interface RuleSettings {
  /** Rule files, or folders of them. */
  paths: string[];
  /** Ids of categories to leave out. */
  disable: string[];
}
