<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="6" failures="3" errors="0" uuid="2b1ef46a-ce45-4262-8462-80ce97c57add" timestamp="2026-12-31T11:35:03.499+00:00" time="0.292">
    <testsuite name="app::cart" tests="6" disabled="0" errors="0" failures="3">
        <testcase name="has_label" classname="app::cart" timestamp="2026-12-31T11:35:03.505+00:00" time="0.065">
            <failure message="thread &apos;has_label&apos; (152) panicked at tests/cart.rs:2:26" type="test failure with exit code 101">thread &apos;has_label&apos; (152) panicked at tests/cart.rs:2:26:
assertion `left == right` failed
  left: &quot;coffee&quot;
 right: &quot;tea&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-31T11:35:03.577+00:00" time="0.039" message="thread &apos;has_label&apos; (156) panicked at tests/cart.rs:2:26" type="test failure with exit code 101">thread &apos;has_label&apos; (156) panicked at tests/cart.rs:2:26:
assertion `left == right` failed
  left: &quot;coffee&quot;
 right: &quot;tea&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test has_label ... FAILED

failures:

failures:
    has_label

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 6 filtered out; finished in 0.01s

</system-out>
                <system-err>
thread &apos;has_label&apos; (156) panicked at tests/cart.rs:2:26:
assertion `left == right` failed
  left: &quot;coffee&quot;
 right: &quot;tea&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </rerunFailure>
            <system-out>
running 1 test
test has_label ... FAILED

failures:

failures:
    has_label

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 6 filtered out; finished in 0.00s

</system-out>
            <system-err>
thread &apos;has_label&apos; (152) panicked at tests/cart.rs:2:26:
assertion `left == right` failed
  left: &quot;coffee&quot;
 right: &quot;tea&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="has_rate" classname="app::cart" timestamp="2026-12-31T11:35:03.499+00:00" time="0.054">
            <failure message="thread &apos;has_rate&apos; (153) panicked at src/lib.rs:2:24" type="test failure with exit code 101">thread &apos;has_rate&apos; (153) panicked at src/lib.rs:2:24:
no rate for DE
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-31T11:35:03.556+00:00" time="0.060" message="thread &apos;has_rate&apos; (157) panicked at src/lib.rs:2:24" type="test failure with exit code 101">thread &apos;has_rate&apos; (157) panicked at src/lib.rs:2:24:
no rate for DE
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test has_rate ... FAILED

failures:

failures:
    has_rate

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 6 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;has_rate&apos; (157) panicked at src/lib.rs:2:24:
no rate for DE
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </rerunFailure>
            <system-out>
running 1 test
test has_rate ... FAILED

failures:

failures:
    has_rate

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 6 filtered out; finished in 0.01s

</system-out>
            <system-err>
thread &apos;has_rate&apos; (153) panicked at src/lib.rs:2:24:
no rate for DE
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="is_empty" classname="app::cart" timestamp="2026-12-31T11:35:03.617+00:00" time="0.077">
        </testcase>
        <testcase name="is_flaky" classname="app::cart" timestamp="2026-12-31T11:35:03.703+00:00" time="0.046">
            <flakyFailure timestamp="2026-12-31T11:35:03.617+00:00" time="0.077" message="thread &apos;is_flaky&apos; (160) panicked at tests/cart.rs:9:25" type="test failure with exit code 101">thread &apos;is_flaky&apos; (160) panicked at tests/cart.rs:9:25:
first try
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test is_flaky ... FAILED

failures:

failures:
    is_flaky

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 6 filtered out; finished in 0.01s

</system-out>
                <system-err>
thread &apos;is_flaky&apos; (160) panicked at tests/cart.rs:9:25:
first try
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </flakyFailure>
        </testcase>
        <testcase name="sizes::large" classname="app::cart" timestamp="2026-12-31T11:35:03.694+00:00" time="0.044">
            <failure message="thread &apos;sizes::large&apos; (164) panicked at tests/cart.rs:7:26" type="test failure with exit code 101">thread &apos;sizes::large&apos; (164) panicked at tests/cart.rs:7:26:
assertion `left == right` failed
  left: &quot;large&quot;
 right: &quot;small&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-31T11:35:03.740+00:00" time="0.041" message="thread &apos;sizes::large&apos; (168) panicked at tests/cart.rs:7:26" type="test failure with exit code 101">thread &apos;sizes::large&apos; (168) panicked at tests/cart.rs:7:26:
assertion `left == right` failed
  left: &quot;large&quot;
 right: &quot;small&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test sizes::large ... FAILED

failures:

failures:
    sizes::large

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 6 filtered out; finished in 0.01s

</system-out>
                <system-err>
thread &apos;sizes::large&apos; (168) panicked at tests/cart.rs:7:26:
assertion `left == right` failed
  left: &quot;large&quot;
 right: &quot;small&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </rerunFailure>
            <system-out>
running 1 test
test sizes::large ... FAILED

failures:

failures:
    sizes::large

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 6 filtered out; finished in 0.01s

</system-out>
            <system-err>
thread &apos;sizes::large&apos; (164) panicked at tests/cart.rs:7:26:
assertion `left == right` failed
  left: &quot;large&quot;
 right: &quot;small&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="sizes::small" classname="app::cart" timestamp="2026-12-31T11:35:03.751+00:00" time="0.040">
        </testcase>
    </testsuite>
</testsuites>
