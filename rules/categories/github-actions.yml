categories:
  action_misconfigured:
    description: An action was given inputs that it cannot work with.
    family: config
    rootCause: ci_config
    advice: Compare the step's `with` block with the action's documentation for the version in use.
    patterns:
      - 'Dependencies lock file is not found in |Some specified paths were not resolved, unable to cache|No file in \S+ matched to \[|The specified (?:node|go|python) version file at: .* does(?: not|n.t) exist'
      - 'No pnpm version is specified|Multiple versions of pnpm specified|Get Pages site failed|Container action is only supported on Linux|Path Validation Error: At least one|Input does not meet YAML 1\.2'
      - "Unable to get ACTIONS_ID_TOKEN_REQUEST_URL"
    examples:
      match:
        - "##[error]Error: No pnpm version is specified."
      noMatch: ["Installed the pnpm version that is specified."]
  contribution_requirement_unmet:
    description: The change lacks a label, changeset, sign-off or agreement that the project asks for.
    family: lint
    rootCause: static_analysis
    advice: Add what the message asks for; the code itself need not change.
    patterns:
      - 'Label error\. Requires |ha(?:ve|s) to sign the CLA|packages have been changed but no changesets were found|No new newsfragments found|No release type found in pull request title'
    examples:
      match:
        - "##[error]Label error. Requires exactly 1 of: patch, minor, major. Found:"
      noMatch: ["All contributors have signed the CLA."]
