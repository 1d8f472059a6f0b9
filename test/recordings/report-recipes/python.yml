pytest:
  from: Debian python3-pytest, python3-pytest-rerunfailures
  version: python3 -m pytest --version
  run: python3 -m pytest --continue-on-collection-errors --junitxml=junit.xml
  files:
    cart.py: &cart |
      def label():
          return "coffee"

      def rate():
          raise LookupError("no rate for DE")
    tests/test_cart.py: |
      import os, pytest
      from cart import label, rate

      def test_empty():
          assert sum([]) == 0

      def test_label():
          assert label() == "tea"

      def test_rate():
          assert rate() > 0

      @pytest.mark.skip(reason="not yet")
      def test_skipped():
          pass

      @pytest.mark.parametrize("size", ["small", "large"])
      def test_sizes(size):
          assert size == "small"

      @pytest.mark.flaky(reruns=1)
      def test_flaky():
          seen = os.path.exists("seen")
          open("seen", "w").close()
          assert seen, "first try"
  source: cart.py
  changes:
    new-test: printf 'def test_added():\n    assert "a" == "b"\n' >tests/test_more.py
    load-error: echo 'import storage' >tests/test_more.py
    crash: printf 'import os\ndef test_added():\n    os.abort()\n' >tests/test_more.py

unittest:
  from: Debian python3-xmlrunner
  version: python3 --version
  run: python3 -m xmlrunner discover --output-file junit.xml
  files:
    cart.py: *cart
    test_cart.py: |
      import unittest
      from cart import label, rate

      class CartTest(unittest.TestCase):
          def test_empty(self):
              self.assertEqual(sum([]), 0)

          def test_label(self):
              self.assertEqual(label(), "tea")

          def test_rate(self):
              self.assertGreater(rate(), 0)

          @unittest.skip("not yet")
          def test_skipped(self):
              pass

          def test_sizes(self):
              for size in ["small", "large"]:
                  with self.subTest(size=size):
                      self.assertEqual(size, "small")
  source: cart.py
  changes:
    new-test: printf '\n    def test_added(self):\n        self.assertEqual("a", "b")\n' >>test_cart.py
    load-error: echo 'import storage' >test_more.py
    crash: printf '\n    def test_zone(self):\n        __import__("os").abort()\n' >>test_cart.py
