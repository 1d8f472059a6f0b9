categories:
  python_lockfile_outdated:
    description: The Python lockfile does not match the project's dependencies.
    family: dependency
    rootCause: dependency_upgrade
    advice: Run `uv lock`, `poetry lock` or `pipenv lock`, and commit the lockfile.
    patterns:
      - 'The lockfile at `\S+` needs to be updated|^error: Unable to find lockfile at `'
      - '^(?:Error: )?(?:pyproject\.toml changed significantly since poetry\.lock|poetry\.lock is not consistent with)|^The lock file is not compatible with the current version of Poetry'
      - match: 'Your Pipfile\.lock \(\w+\) is out of date'
        with: ["Aborting deploy"]
    examples:
      match:
        - "error: The lockfile at `uv.lock` needs to be updated, but `--locked` was provided."
        - "pyproject.toml changed significantly since poetry.lock was last generated. Run `poetry lock` to fix the lock file."
      noMatch: ["Installing dependencies from lock file"]
  uv_poetry_resolution_failed:
    description: uv or Poetry found no versions that satisfy the requirements.
    family: dependency
    rootCause: dependency_upgrade
    advice: Loosen one of the constraints that the explanation names, or check the package index.
    patterns:
      - match: '^\s*(?:cause:|╰─▶) Because '
        with: ["No solution found when resolving"]
      - 'No solution found when resolving (?:\w+ )?dependencies|can''t be installed because it doesn''t have a source distribution or wheel'
      # Dart's solver ends with the same words, but puts no brackets around versions.
      - match: '\)[^()]{0,80} version solving failed\.'
        linesBefore: 6
      - '^\s+Unable to find installation candidates for '
    commands: ['\buv (?:sync|lock|add|pip)\b|\bpoetry (?:install|lock|sync)\b']
    examples:
      match:
        - "  × No solution found when resolving dependencies:"
        - |
          Resolving dependencies...
          Because app depends on cart (>=9) which doesn't match any versions, version solving failed.
      noMatch: ["Resolved 12 packages in 6ms"]
  uv_poetry_index_denied:
    description: The Python package index rejected the credentials of uv or Poetry.
    family: auth
    rootCause: ci_config
    strength: decisive
    advice: Check the index's user name and token variables, and that they are available on this branch.
    patterns:
      - match: 'An index URL \(\S+\) could not be queried due to a lack of valid authentication'
        linesBefore: 3
      - match: "Authorization error accessing https?://"
        strength: symptom
    examples:
      match:
        - |
          error: No solution found when resolving dependencies
          hint: An index URL (https://index.example.com/simple) could not be queried due to a lack of valid authentication credentials (401 Unauthorized)
      noMatch: ["Using index https://index.example.com/simple"]
  uv_poetry_build_failed:
    description: uv or Poetry could not build a package from source.
    family: dependency
    traits: [wrapsOutput]
    rootCause: dependency_upgrade
    advice: Install what the build's output asks for, or lock a release with a wheel for this Python.
    patterns:
      - match: '^\s*(?:error:|×) Failed to (?:download and )?build `'
        with: ["The build backend returned an error|Build backend failed"]
      - 'Note: This error originates from the build backend, and is likely not a problem with poetry|^\s*ChefBuildError$'
    examples:
      match:
        - |
          error: Failed to build `psycopg2==2.9.9`
            cause: The build backend returned an error
      noMatch: ["      Built psycopg2==2.9.9"]
  python_version_unsupported:
    description: The job has no Python version that the project allows.
    family: config
    rootCause: ci_config
    advice: Move the job's image to a version within `requires-python`.
    patterns:
      - '^error: No interpreter found for Python|is incompatible with the project''s Python requirement|^Current Python version \(\S+\) is not allowed by the project|Poetry was unable to find a compatible version'
    examples:
      match: ["Current Python version (3.9.2) is not allowed by the project (>=3.12)."]
      noMatch: ["Using CPython 3.12.4 interpreter at: /usr/local/bin/python3"]
