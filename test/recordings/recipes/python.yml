tools:
  pytest: { from: conda-forge, version: pytest --version }
  ruff: { from: conda-forge, version: ruff --version }
  mypy: { from: conda-forge, version: mypy --version }
  black: { from: conda-forge, version: black --version }
  python: { from: conda-forge, version: python --version }
  django: { from: conda-forge, version: django-admin --version }
  flake8: { from: conda-forge, version: flake8 --version }
  alembic: { from: conda-forge, version: alembic --version }
  mkdocs: { from: conda-forge, version: mkdocs --version }
  pylint: { from: conda-forge, version: pylint --version }
  sphinx: { from: conda-forge, version: sphinx-build --version }
  isort: { from: conda-forge, version: isort --version }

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

  flake8-violations:
    batch: 3
    tool: flake8
    project: package
    run: flake8
    family: lint
    line: "E302"

  pytest-database-lost:
    batch: 3
    tool: pytest
    project: package
    files:
      tests/test_orders.py: |
        import psycopg2, pytest

        @pytest.fixture
        def database():
            connection = psycopg2.connect()
            yield connection.cursor()

        def test_report(database):
            database.execute("select pg_sleep(30)")
    setup: |
      start_postgres
      wait_until psql -U postgres -h /run/postgresql -c "select 1 / count(pg_terminate_backend(pid)) from pg_stat_activity where wait_event = 'PgSleep'" &
    run: pytest --tb=short
    family: database
    transient: true
    line: ["^E .*(terminating|server closed)", "^FAILED"]

  alembic-unknown-revision:
    batch: 3
    tool: alembic
    project: package
    setup: |
      start_postgres
      alembic init migrations
      sed -i 's#^sqlalchemy.url.*#sqlalchemy.url = postgresql+psycopg2://#' alembic.ini
      psql -c "create table alembic_version as select '3fa9c1d2e4b7' as version_num"
    run: alembic upgrade head
    family: database
    line: "Can't locate revision"

  mkdocs-strict:
    batch: 3
    tool: mkdocs
    files:
      mkdocs.yml: |
        site_name: App
      docs/index.md: |
        See [the guide](guide.md).
    run: mkdocs build --strict
    family: [build, lint]
    line: ["WARNING", "Aborted with"]

  pylint-errors:
    batch: 4
    tool: pylint
    project: package
    files:
      app/views.py: |
        from app import cart
        print(cart.subtotal([]))
    run: pylint app
    family: lint
    line: "E1101"

  pytest-coverage:
    batch: 4
    tool: pytest
    project: package
    files:
      app/refunds.py: |
        def refund(order):
            return -order.total
    run: pytest --cov=app --cov-fail-under=90
    family: test
    line: ["Required test coverage", "Coverage failure"]

  python-env-key-error:
    batch: 4
    tool: python
    files:
      scripts/deploy.py: |
        import os
        print("Preparing the deployment")
        bucket = os.environ["DEPLOY_BUCKET"]
    run: python scripts/deploy.py
    family: config
    line: "^KeyError"

  django-missing-migration:
    batch: 4
    tool: django
    project: django
    files:
      shop/models.py: |
        from django.db import models
        class Coupon(models.Model):
            code = models.TextField()
    run: django-admin makemigrations --check --dry-run
    family: [database, lint]
    line: ["Migrations for", "Create model"]

  sphinx-warnings:
    batch: 5
    tool: sphinx
    files:
      docs/conf.py: |
        project = "App"
      docs/index.rst: |
        App
        ===

        See :ref:`install`.
    run: sphinx-build -W docs public
    family: [build, lint]
    line: "undefined label"

  python-unittest-error:
    batch: 5
    tool: python
    project: package
    files:
      tests/test_dates.py: |
        import datetime, unittest
        class DatesTest(unittest.TestCase):
            def test_today(self): pass
            def test_leap_day(self): datetime.date(2023, 2, 29)
    run: python -m unittest discover -v tests
    family: test
    line: ["^ValueError", "^ERROR: test_leap"]

  pytest-no-tests:
    batch: 5
    tool: pytest
    project: package
    run: pytest -m integration
    family: [config, test]
    line: "deselected in"

  python-killed:
    batch: 5
    tool: python
    files:
      train.py: |
        import os, signal
        print("Loading 40 shards", flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
    run: python train.py
    family: resources
    transient: true
    line: "Killed"

  isort-check:
    batch: 6
    tool: isort
    project: package
    files:
      app/views.py: |
        import sys
        import os
    run: isort --check-only --diff app
    family: lint
    line: "^ERROR"

  pytest-worker-crash:
    batch: 6
    tool: pytest
    project: package
    files:
      tests/test_image.py: |
        import ctypes

        def test_thumbnail():
            ctypes.string_at(0)
    run: pytest -n 1
    family: test
    line: ["Segmentation fault", "crashed while running"]

  python-redis-localhost:
    batch: 6
    tool: python
    files:
      seed.py: |
        import redis
        print("Seeding the cache")
        redis.Redis().set("release", "1.4.0")
    run: python seed.py
    family: [database, config]
    line: "^redis.exceptions.ConnectionError"

  alembic-multiple-heads:
    batch: 6
    tool: alembic
    project: package
    setup: |
      start_postgres
      alembic init migrations
      sed -i 's#^sqlalchemy.url.*#sqlalchemy.url = postgresql+psycopg2://#' alembic.ini
      for name in coupons gifts; do alembic revision --head base -m $name; done
    run: alembic upgrade head
    family: database
    line: ["^ERROR.*Multiple head", "FAILED: Multiple head"]

  ruff-format:
    batch: 7
    tool: ruff
    project: package
    run: ruff format --check
    family: lint
    line: "[Ww]ould reformat|unformatted"

  python-indentation:
    batch: 7
    tool: python
    files:
      scripts/release.py: |
        def main():
        print("releasing")
    run: python scripts/release.py
    family: build
    line: "IndentationError"

  django-test-database:
    batch: 7
    tool: django
    project: django
    files:
      shop/tests.py: |
        from django.test import TestCase
        class ShopTest(TestCase):
            def test_opens(self): pass
    run: django-admin test --noinput
    family: database
    line: "permission denied to create"
