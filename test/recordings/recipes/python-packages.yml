tools:
  pip: { from: conda-forge, version: pip --version }
  uv: { from: conda-forge, version: uv --version }
  poetry: { from: conda-forge, version: poetry --version }
  twine: { from: conda-forge, version: twine --version }
  pre-commit: { from: conda-forge, version: pre-commit --version }
  micromamba: { from: conda-forge, version: micromamba --version }
  tox: { from: conda-forge, version: tox --version }
  build: { from: conda-forge python-build, version: python -m build --version }

projects:
  requirements:
    files:
      requirements.txt: |
        billing==2.1.0
        money>=1.0
      pyproject.toml: |
        [project]
        name = "app"
        version = "1.4.0"
        requires-python = ">=3.10"
        dependencies = ["billing==2.1.0", "money>=1.0"]
    setup: |
      publish_wheel money 1.2.0
      publish_wheel billing 2.1.0
      python -m venv --without-pip --system-site-packages .venv
      source .venv/bin/activate

recipes:
  pip-no-version:
    batch: 1
    tool: pip
    project: requirements
    stub: {}
    run: python -m pip install -r requirements.txt money==3.0.0
    family: dependency
    line: ["Could not find a version", "No matching|Cannot install"]

  pip-read-timeout:
    batch: 1
    tool: pip
    project: requirements
    stub: { whl: hang }
    run: python -m pip install --timeout 1 --retries 1 -r requirements.txt
    family: network
    transient: true
    line: ["^error: connection-timeout", "didn't respond"]

  uv-no-solution:
    batch: 1
    tool: uv
    project: requirements
    setup: |
      publish_wheel money 0.9.0
      publish_wheel billing 2.1.0 'Requires-Dist: money<1'
    stub: {}
    run: uv sync
    family: dependency
    line: ["No solution found", "Because"]

  poetry-lock-outdated:
    batch: 2
    tool: poetry
    project: requirements
    files:
      poetry.lock: |
        package = []

        [metadata]
        lock-version = "2.1"
        python-versions = ">=3.10"
        content-hash = "0"
    run: poetry install --no-root
    family: dependency
    line: "changed significantly"

  twine-already-exists:
    batch: 2
    tool: twine
    project: requirements
    env: { TWINE_USERNAME: ci, TWINE_PASSWORD: example }
    stub: { ^POST: [400, { message: "Validation failed: File name has already been taken" }] }
    run: twine upload --verbose --disable-progress-bar --repository-url https://gitlab.example.com/api/v4/projects/7/packages/pypi /srv/www/simple/money/*.whl
    family: deploy
    line: ["HTTPError: 400", "already been taken"]

  uv-index-503:
    batch: 2
    tool: uv
    project: requirements
    stub: { .: 503 }
    run: uv pip install -r requirements.txt
    family: network
    transient: true
    line: ["503", "^error"]

  pip-hash-mismatch:
    batch: 3
    tool: pip
    project: requirements
    stub: {}
    setup: printf 'money==1.2.0 --hash=sha256:%064d\n' 0 >requirements.txt
    run: python -m pip install --require-hashes -r requirements.txt
    family: dependency
    line: "DO NOT MATCH"

  pre-commit-hook-failed:
    batch: 3
    tool: pre-commit
    files:
      .pre-commit-config.yaml: |
        repos:
          - repo: local
            hooks:
              - { id: json, name: check json, entry: jq empty, language: system, files: \.json$ }
              - { id: pdb, name: no breakpoints, entry: breakpoint\(, language: pygrep, types: [python] }
      app.py: |
        breakpoint()
      package.json: {}
    setup: commit
    run: pre-commit run --all-files
    family: lint
    line: ["Failed$", "^app.py"]

  micromamba-channel-504:
    batch: 3
    tool: micromamba
    stub: { .: 504 }
    env: { MAMBA_REMOTE_MAX_RETRIES: "1" }
    run: micromamba create -y -n app --override-channels -c http://packages.example.com/channel numpy
    family: network
    transient: true
    line: "504"

  pip-python-version:
    batch: 4
    tool: pip
    project: requirements
    stub: {}
    setup: |
      publish_wheel billing 2.1.0 'Requires-Python: >=3.14'
    run: python -m pip install -r requirements.txt
    family: [dependency, config]
    line: "requires a different Python"

  uv-locked:
    batch: 4
    tool: uv
    project: requirements
    stub: {}
    setup: |
      uv lock
      sed -i 's/money>=1.0/money>=1.1/' pyproject.toml
    run: uv sync --locked
    family: dependency
    line: "needs to be updated"

  poetry-source-reset:
    batch: 4
    tool: poetry
    project: requirements
    setup: printf '[[tool.poetry.source]]\nname = "acme"\nurl = "https://packages.example.com/simple"\n' >>pyproject.toml
    stub: { .: reset }
    run: poetry lock
    family: network
    transient: true
    line: "All attempts|reset by peer"

  pip-index-unauthorized:
    batch: 5
    tool: pip
    project: requirements
    stub: { .: 401 }
    run: python -m pip install --no-input -r requirements.txt
    family: [auth, dependency]
    line: ["Could not find a version", "No matching"]

  build-invalid-metadata:
    batch: 5
    tool: build
    project: requirements
    setup: sed -i 's/1.4.0/1.4.0-main.4f2a/' pyproject.toml
    run: python -m build --no-isolation
    family: [build, config]
    line: ["^ValueError", "must be pep440"]

  tox-interpreter-missing:
    batch: 5
    tool: tox
    files:
      tox.ini: |
        [tox]
        env_list = py38
        skip_missing_interpreters = false
        [testenv]
        commands = pytest
    run: tox
    family: config
    line: "could not find python"

  pip-conflict:
    batch: 6
    tool: pip
    project: requirements
    stub: {}
    setup: |
      publish_wheel billing 2.1.0 'Requires-Dist: money<1'
      publish_wheel money 0.9.0
    run: python -m pip install -r requirements.txt
    family: dependency
    line: ["Cannot install", "ResolutionImpossible"]

  pip-wheel-build-fails:
    batch: 6
    tool: pip
    project: requirements
    files:
      vendor/fastcsv/setup.py: |
        import subprocess
        subprocess.check_call(["pkg-config", "--libs", "libcsv"])
    run: python -m pip install --no-build-isolation vendor/fastcsv
    family: [dependency, build]
    line: ["was not found in the pkg-config", "Package 'libcsv'"]

  twine-upload-503:
    batch: 6
    tool: twine
    project: requirements
    env: { TWINE_USERNAME: ci, TWINE_PASSWORD: example }
    stub: { ^POST: 503 }
    run: twine upload --disable-progress-bar --repository-url https://packages.example.com/legacy/ /srv/www/simple/money/*.whl
    family: network
    transient: true
    line: "HTTPError: 503"

  pip-externally-managed:
    batch: 7
    tool: pip
    setup: PATH=/usr/bin:$PATH
    run: pip install awscli
    family: config
    line: "externally-managed"

  poetry-solver:
    batch: 7
    tool: poetry
    project: requirements
    setup: |
      publish_wheel billing 2.1.0 'Requires-Dist: money<1'
      printf '[[tool.poetry.source]]\nname = "acme"\nurl = "https://packages.example.com/simple"\n' >>pyproject.toml
    stub: {}
    run: poetry lock
    family: dependency
    line: ["version solving failed", "^Because"]

  uv-python-missing:
    batch: 7
    tool: uv
    project: requirements
    run: uv sync --python 3.9
    family: [config, dependency]
    line: "No interpreter"

  uv-download-timeout:
    batch: 7
    tool: uv
    project: requirements
    env: { UV_HTTP_TIMEOUT: "1", UV_HTTP_RETRIES: "0" }
    stub: { whl: hang }
    run: uv sync
    family: network
    transient: true
    line: ["Failed to (download|fetch)", "timed out|timeout"]
