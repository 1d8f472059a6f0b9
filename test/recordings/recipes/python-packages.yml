tools:
  pip: { from: conda-forge, version: pip --version }
  uv: { from: conda-forge, version: uv --version }
  poetry: { from: conda-forge, version: poetry --version }
  twine: { from: conda-forge, version: twine --version }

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
