tools:
  pytest: { from: conda-forge, version: pytest --version }
  ruff: { from: conda-forge, version: ruff --version }
  mypy: { from: conda-forge, version: mypy --version }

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
