categories:
  version_already_published:
    description: This version has been published already.
    family: deploy
    rootCause: ci_config
    advice: Check whether an earlier run published it; if not, raise the version.
    patterns:
      # Registries answer 403 or 400, which would otherwise read as a problem with the credentials.
      - match: '[Cc]annot publish over (?:the )?previously published version|\bEPUBLISHCONFLICT\b|Repushing of gem versions is not allowed|Repository does not allow updating assets|cannot be overwritten because the (?:repository|tag) is immutable|HTTPError: 400 .{0,60}File already exists'
        unless: '(?i)\bwarn|skipping'
        strength: decisive
      - match: '^\s*(?:400 )?File already exists[. ]|File name has already been taken|This filename has already been used'
        with: ["HTTPError: 400|Failed to publish|HTTP Error 400"]
      - 'crate version `\S+` is already uploaded|^error: crate \S+ already exists on |"message":"(?:Package|Release) already exists|409 \{message: Release already exists|a release with the same tag name already exists|^fatal: tag ''\S+'' already exists|409 \(Conflict - The feed already contains'
      - match: '"code":"already_exists"|Version \S+ already exists|version already exists|has already been published|already been uploaded|Version code \d+ has already been used'
        strength: symptom
    examples:
      match:
        - "npm error 403 403 Forbidden - PUT https://registry.example.com/app - You cannot publish over the previously published versions: 1.2.0."
        - "fatal: tag 'v1.2.0' already exists"
      noMatch: ["+ app@1.2.0"]
  publishing_denied:
    description: The job may not publish this package or release.
    family: auth
    rootCause: ci_config
    advice: Check that the publishing token is set for this branch or tag, unexpired, and allowed to write.
    patterns:
      - '\bE(?:NO|INVALID)(?:GL|GH|NPM)_?TOKEN\b|\bE(?:GIT|GL|GH)NO(?:PUSH|PULL)?PERMISSION\b'
      - "npm (?:ERR!|error) code EOTP|Invalid or non-existent authentication information|isn't allowed to upload to project|Trusted publishing exchange failure|You do not have permission to push to this gem|^error: no token found, please run `cargo login`|missing GITHUB_TOKEN, GITLAB_TOKEN"
      - match: 'npm (?:ERR!|error) 404 Not Found - PUT |No existing credentials found\. Please run `vercel login`|necessary to set a CLOUDFLARE_API_TOKEN|An Expo user account is required|The specified API key is invalid|Auth token is required for this request'
        strength: decisive
    examples:
      match: ["[10:00:00 AM] [semantic-release] › ✘  EINVALIDGLTOKEN Invalid GitLab token."]
      noMatch: ["[10:00:00 AM] [semantic-release] › ✔  Allowed to push to the Git repository"]
  package_rejected:
    description: The package is not fit to be published.
    family: deploy
    rootCause: code_change
    advice: Run the publishing tool's check or dry run on this commit, and fix the metadata named.
    patterns:
      - "InvalidDistribution: |`long_description` has syntax errors in markup|The description failed to render|The use of local versions in .{1,80} is not allowed|This package has been marked as private|You must specify a tag using --tag when publishing|error: failed to verify package tarball|all dependencies must have a version (?:requirement )?specified when|Nexus Staging Rules Failure Report|Error uploading ipa file|ERROR ITMS-9|Google Api Error: "
    examples:
      match: ["ERROR    InvalidDistribution: Metadata is missing required fields: Name, Version."]
      noMatch: ["Checking dist/app-1.2.0.tar.gz: PASSED"]
  release_failed:
    description: The release tool stopped before it had finished.
    family: deploy
    rootCause: unknown
    strength: generic
    advice: Read the step named, and check for a tag or package left half published before retrying.
    patterns:
      - match: '\[semantic-release\] › [✖✘] +E[A-Z]{5,} |git is in a dirty state|git doesn''t contain any tags|git tag \S+ was not made against commit'
        strength: specific
      - '\[semantic-release\] › [✖✘] +(?:Failed step|An error occurred)|release failed after \d|failed to create release: |^error: failed to publish to registry|Failed to deploy artifacts: |Failed to publish publication ''|an error occurred while publishing \S'
    commands: ['\b(?:semantic-release|goreleaser|release-cli|release-it|twine upload|gem push|glab release)\b']
    examples:
      match: ['[10:00:00 AM] [semantic-release] › ✘  Failed step "publish" of plugin "@semantic-release/gitlab"']
      noMatch: ["  • release succeeded after 12s"]
