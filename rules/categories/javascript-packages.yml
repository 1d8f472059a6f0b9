categories:
  npm_dependency_conflict:
    description: npm could not satisfy conflicting peer dependencies.
    family: dependency
    rootCause: dependency_upgrade
    advice: Upgrade the packages named together, so that their peer ranges overlap.
    patterns:
      - "^npm (?:ERR!|error) (?:ERESOLVE |peerinvalid |peer dep missing|Conflicting peer dependency)"
    summaries:
      - "^npm (?:ERR!|error) code (?:ERESOLVE|EPEERINVALID|ELSPROBLEMS)"
    examples:
      match: ["npm error ERESOLVE unable to resolve dependency tree"]
      noMatch: ["npm warn ERESOLVE overriding peer dependency"]
  npm_package_not_found:
    description: A package, or the version asked for, is not in the registry.
    family: dependency
    rootCause: dependency_upgrade
    advice: Check the name and version, and that the registry for its scope is configured.
    patterns:
      - "^npm (?:ERR!|error) (?:notarget No (?:matching|compatible) version|404 )"
      - '^error .*(?:Couldn''t find (?:any versions for|package) "|: Not found"?\.?$|Request failed \\"404)|YN0082: |YN0035: .*404'
      - 'YN00(?:16|11|10|12|24|27|46|71): (?:│ )?\S'
    summaries:
      - "^npm (?:ERR!|error) code (?:ETARGET|E404|ENOVERSIONS)"
    commands: ['\b(?:npm (?:ci|i|install)|yarn install|bower install)\b|^yarn(?: --[\w-]+)*$']
    examples:
      match: ["npm error notarget No matching version found for left-pad@9."]
      noMatch: ["added 404 packages in 3s"]
  npm_lockfile_outdated:
    description: The lockfile does not match `package.json`.
    family: dependency
    rootCause: dependency_upgrade
    advice: Run `npm install` or `yarn install`, and commit the lockfile.
    patterns:
      - 'can only install (?:packages when your package\.json and|with an existing package-lock)|Your lockfile needs to be updated|The lockfile would have been (?:modified|created) by this install|This package doesn''t seem to be present in your lockfile'
    examples:
      match: ["error Your lockfile needs to be updated, but yarn was run with `--frozen-lockfile`."]
      noMatch: ["success Saved lockfile."]
  npm_registry_unreachable:
    description: The package manager could not reach its registry.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    advice: Retry, and cache the package manager's folder so that fewer downloads are needed.
    patterns:
      - '^npm (?:ERR!|error) (?:network |.*request to \S+ failed, reason|5\d\d )'
      - '^error (?:An unexpected error occurred: |Error: )?"?https?://.*(?:ETIMEDOUT|ESOCKETTIMEDOUT|ECONNRESET|ECONNREFUSED|EAI_AGAIN|ENOTFOUND|Request failed \\?"5\d\d|unexpected end of file)'
    lasting:
      when: '//(?:localhost|127\.0\.0\.1)\b'
      advice: The registry's address points at this job's own container. Check `.npmrc` and the lock file.
    examples:
      match: ["npm error network request to https://registry.example.com/a failed, reason: socket hang up"]
      noMatch: ["npm http fetch GET 200 https://registry.example.com/a 20ms"]
  npm_registry_denied:
    description: The package registry rejected the job's credentials.
    family: auth
    rootCause: ci_config
    advice: Check the token in `.npmrc`, its expiry, and that the variable is available on this branch.
    patterns:
      - "^npm (?:ERR!|error) (?:Unable to authenticate|40[13] |Incorrect or missing password|need auth)|YN0041: |Failed to replace env in config"
    summaries:
      - "^npm (?:ERR!|error) code (?:E401|E403|ENEEDAUTH)"
    examples:
      match: ["npm error Unable to authenticate, your authentication token seems to be invalid."]
      noMatch: ["npm notice Using an authentication token"]
  node_version_unsupported:
    description: A package does not support the job's Node.js version.
    family: dependency
    rootCause: dependency_upgrade
    advice: Move the job to a Node.js version that `engines` allows, or pin the package.
    patterns:
      - 'The engine "\w+" is incompatible with this module|^npm (?:ERR!|error) (?:engine|notsup) |ERR_OSSL_EVP_UNSUPPORTED|was compiled against a different Node\.js version|requires a minimum Node\.js version'
      - match: 'requires Node\.js (?:version )?(?:>=? ?)?v?\d+|Node\.js v?[\d.]+ (?:is not supported by|detected)|Node\.js version "?>=.* is required|You are using Node(?:\.js)? v?[\d.]+\.'
        unless: '(?i)\bwarn|will (?:soon|no longer)|deprecat'
        strength: symptom
    examples:
      match: ['error tool@3.0.0: The engine "node" is incompatible with this module.']
      noMatch: ["npm warn EBADENGINE Unsupported engine {"]
  node_addon_build_failed:
    description: A package's native add-on could not be built, or is not the one for this platform.
    family: dependency
    rootCause: dependency_upgrade
    advice: Add Python, `make` and a C++ compiler to the image, or use a release with a prebuilt binary for this Node.js.
    patterns:
      - match: "gyp ERR! (?:stack Error: |find Python|build error|configure error)"
        quote: ': (?:fatal )?error\b|: (?:command )?not found|gyp ERR! (?:stack Error: (?!`make`)|find )'
        linesBefore: 25
      - 'Cannot find module \S+ npm has a bug related to optional dependencies|You installed esbuild for another platform|was compiled against a different Node\.js version'
      - "YN0009: "
    examples:
      match:
        - "npm error gyp ERR! build error"
        - "Error: Cannot find module @rollup/rollup-linux-x64-gnu. npm has a bug related to optional dependencies"
      noMatch: ["gyp info ok"]
  npm_install_script_failed:
    description: A package's install script failed.
    family: dependency
    traits: [wrapsOutput]
    rootCause: dependency_upgrade
    strength: generic
    advice: Give the script what its error asks for, or pin the package to the version that installed.
    patterns:
      - match: '^npm (?:ERR!|error) command (?:sh -c|\S*cmd\.exe) '
        during: [dependency]
      - '^error \S*node_modules\S+: Command failed\.$'
    examples:
      match: ["error /builds/acme/app/node_modules/sharpen: Command failed."]
      noMatch: ["error Command failed with exit code 1."]
  npm_cache_corrupt:
    description: The package manager's cache or `node_modules` is in a bad state.
    family: artifacts
    rootCause: caching
    transient: true
    advice: Clear the job's cache, and install with `npm ci` into an empty `node_modules`.
    patterns:
      - '^npm (?:ERR!|error) (?:ENOTEMPTY: |cb\(\) never called|Exit handler never called|Unexpected end of JSON input while parsing)|Extracting tar content of \S+ failed, the file appears to be corrupt'
    examples:
      match: ["npm error ENOTEMPTY: directory not empty, rename 'a' -> 'b'"]
      noMatch: ["npm cache verify"]
  npm_script_failed:
    description: A script from `package.json` failed.
    family: unknown
    rootCause: unknown
    strength: wrapper
    advice: Run the script on this commit; the cause is in the output above this line.
    summaries:
      - '^npm (?:ERR!|error) (?:code ELIFECYCLE|Failed at the \S+ \S+ script|Lifecycle script |command failed|Test failed\.)|^error Command failed(?: with exit code|\.)|^ERROR: "\S+" exited with \d|^lerna ERR! '
      - "YN0000: .{0,4}Failed with errors in "
    examples:
      match: ["error Command failed with exit code 1."]
      noMatch: ["Done in 3.20s."]
  npm_install_failed:
    description: npm or Yarn refused what `package.json` asks for.
    family: dependency
    rootCause: unknown
    strength: symptom
    advice: Run the install on this commit with the same version of the package manager.
    patterns:
      - '^npm (?:ERR!|error) (?:Unsupported URL Type|Override for \S+ conflicts|Invalid (?:Version|tag name|package name|comparator)|Cannot read propert|git dep preparation failed|An unknown git error)|^error (?:Couldn''t find match for|Package "\S+" refers to a non-existing|Workspaces can only)'
    summaries:
      - '^npm (?:ERR!|error) code (?:EUNSUPPORTEDPROTOCOL|EOVERRIDE|EINVALID\w+|EBADPLATFORM|EBADDEVENGINES|ENOLOCK|ENOWORKSPACES|EDUPLICATEWORKSPACE)'
    examples:
      match:
        - 'npm error Unsupported URL Type "workspace:": workspace:*'
      noMatch:
        - "npm warn deprecated cart@1.0.0"
