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
      - 'Unexpected value ''|Unrecognized named-value: |Error when evaluating ''|Unable to process file command ''|Invalid format ''|The `(?:set-env|add-path)` command is disabled|Missing download info for |An action could not be found at the URI|is not allowed to be used in |An error occurred trying to start process ''.*'' with working directory|Could not get (?:npm|yarn|pnpm) cache folder|No supported distribution was found for input|java-version or java-version-file input expected|Cache folder path is retrieved for \w+ but doesn''t exist|Either ''\S+'' or ''\S+'' (?:must|should) be|must specify exactly one of "|Need to provide at least one botToken|Missing (?:input|required input)\b'
      - 'CodeQL (?:detected code written in .* but|did not detect any code)|No source code was seen during the build|CodeQL analyses from advanced configurations cannot be processed|(?:Advanced Security|Code Security) must be enabled|Code scanning is not enabled|Dependency review is not supported on this repository|Ensure GitHub Pages has been enabled|GitHub Releases requires a tag|Issues (?:are|has been) disabled'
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
      - match: '(?i)(?:pull request|merge request|\bPR|\bMR) (?:title|description|body|branch) .{0,120}(?:does not|doesn''t|must|should|is (?:not|empty|missing|invalid))|Unknown release type "|missing (?:a )?(?:required )?(?:labels?|sign-?off|milestone)\b|no (?:DCO )?sign-?off found|This PR has dependencies'
        strength: symptom
    examples:
      match:
        - "##[error]Label error. Requires exactly 1 of: patch, minor, major. Found:"
      noMatch: ["All contributors have signed the CLA."]
