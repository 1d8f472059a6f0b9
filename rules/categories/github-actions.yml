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
      - "CodeQL (?:detected code written in .* but|did not detect any code)|No source code was seen during the build|CodeQL analyses from advanced configurations cannot be processed|(?:Advanced Security|Code Security) must be enabled|Code scanning is not enabled|Dependency review is not supported on this repository|Ensure GitHub Pages has been enabled|GitHub Releases requires a tag|Issues (?:are|has been) disabled"
      - "found unexpected type for label|Error: missing server host|Unhandled error: (?:Syntax|Reference|Type)Error: "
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
  forge_request_refused:
    description: GitHub's or GitLab's API refused a request of the job's, for another reason than its rights.
    family: config
    rootCause: ci_config
    strength: symptom
    advice: "Read the reply: the label, branch, release or merge request that the job names may not exist, or may exist already."
    patterns:
      - '\bGraphQL: (?!Resource not accessible|API rate|Something went wrong)[A-Z]|could not add label: |HttpError\]?: (?:Not Found|Validation Failed|Reference (?:already exists|does not exist)|Invalid request|No commit found|Unprocessable)|Validation Failed: \{|^(?:##\[error\]|Error: )Not Found(?: - https|$)|\(HTTP (?:404|409|422)\)$|^HTTP (?:404|409|422): |a pull request for branch ".*" already exists|no pull requests found for branch|^release not found$'
      - '"message": ?"(?:404 (?:\w+ )?Not [Ff]ound|(?:Branch|Tag) (?:\S+ )?already exists)|Another open merge request already exists|GitlabGetError: 404|Gitlab(?:Create|Update)Error: 4(?:00|09|22)'
    commands:
      - '^(?:gh|glab) (?:pr|mr|issue|api|label|workflow|run)\b|actions/(?:github-script|checkout|labeler)@'
    examples:
      match:
        - "pull request create failed: GraphQL: No commits between main and next"
      noMatch:
        - "https://example.com/acme/cart/pull/3"
  upstream_job_failed:
    description: This job only reports on others, and one of them failed.
    family: test
    familyFromCommand: true
    rootCause: unknown
    strength: generic
    advice: "Read the jobs that it needs: the cause is in one of their logs."
    patterns:
      - '(?i)\b(?:some|one or more) (?:of the )?(?:required|dependent|needed|upstream)\b.{0,20} (?:jobs|checks) (?:have |has )?(?:failed|did not)|\b(?:downstream|triggered|child) pipeline (?:has )?failed'
    examples:
      match:
        - "Some of the required to succeed jobs failed"
      noMatch:
        - "All required jobs succeeded"
