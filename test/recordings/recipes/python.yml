tools:
  pytest: { from: conda-forge, version: pytest --version }
  ruff: { from: conda-forge, version: ruff --version }
  mypy: { from: conda-forge, version: mypy --version }
  black: { from: conda-forge, version: black --version }
  python: { from: conda-forge, version: python --version }
  django: { from: conda-forge, version: django-admin --version }

projects:
  package:
    files:
      app/__init__.py: |
        """The shop."""
      app/cart.py: |
        def total(prices: list[int]) -> int:
            return sum(prices)
      tests/test_empty.py: |
        import warnings
        from app.cart import total

        def test_empty():
            assert total([]) == 0

        def test_retries_on_connection_error():
            warnings.warn("retry() is deprecated", DeprecationWarning)
    env: { PYTHONPATH: . }
  django:
    env: { DJANGO_SETTINGS_MODULE: settings, PYTHONPATH: . }
    files:
      settings.py: |
        SECRET_KEY = "example"
        INSTALLED_APPS = ["django.contrib.contenttypes", "shop"]
        DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
        DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "NAME": "app"}}
      shop/__init__.py: |
        """The shop."""
      shop/migrations/__init__.py: |
        """Its migrations."""
      shop/migrations/0001_initial.py: |
        from django.db import migrations
        class Migration(migrations.Migration):
            pass
    setup: start_postgres

recipes:
  pytest-assertion:
    batch: 1
    tool: pytest
    project: package
    files:
      tests/test_cart.py: |
        import logging
        from app.cart import total

        def test_discount():
            logging.error("Connection refused by the coupon service, ignoring")
            assert total([10, 20]) == 27
    run: pytest -v
    family: test
    line: ["^E +assert", "^FAILED"]

  ruff-unused-import:
    batch: 1
    tool: ruff
    project: package
    files:
      app/views.py: |
        import os
    run: ruff check app
    family: lint
    line: "F401"

  mypy-argument-type:
    batch: 1
    tool: mypy
    project: package
    files:
      app/views.py: |
        from app.cart import total

        print(total(["1"]))
    run: mypy app
    family: lint
    line: "error: List item"

  pytest-import-error:
    batch: 2
    tool: pytest
    project: package
    files:
      tests/test_export.py: |
        import openpyxl
    run: pytest
    family: [dependency, test]
    line: "ModuleNotFoundError"

  black-check:
    batch: 2
    tool: black
    project: package
    run: black --check .
    family: lint
    line: "would reformat"

  python-requests-dns:
    batch: 2
    tool: python
    files:
      notify.py: |
        import requests
        print("Posting the release notes")
        requests.post("https://chat.example.com/hooks/releases", json={})
    run: python notify.py
    family: network
    transient: true
    line: "^requests.exceptions"

  django-conflicting-migrations:
    batch: 2
    tool: django
    project: django
    setup: for name in coupons gifts; do sed 's/pass/dependencies = [("shop", "0001_initial")]/' shop/migrations/0001_initial.py >shop/migrations/0002_$name.py; done
    run: django-admin migrate
    family: database
    line: "Conflicting migrations"
