<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="7" failures="4" errors="0" uuid="d65b46dc-c201-4476-8932-cf8b760d682c" timestamp="2026-12-31T11:35:17.351+00:00" time="0.365">
    <testsuite name="app::cart" tests="7" disabled="0" errors="0" failures="4">
        <testcase name="has_rate" classname="app::cart" timestamp="2026-12-31T11:35:17.351+00:00" time="0.051">
            <failure message="thread &apos;has_rate&apos; (153) panicked at src/lib.rs:2:24" type="test failure with exit code 101">thread &apos;has_rate&apos; (153) panicked at src/lib.rs:2:24:
no rate for DE
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-31T11:35:17.403+00:00" time="0.071" message="thread &apos;has_rate&apos; (156) panicked at src/lib.rs:2:24" type="test failure with exit code 101">thread &apos;has_rate&apos; (156) panicked at src/lib.rs:2:24:
no rate for DE
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test has_rate ... FAILED

failures:

failures:
    has_rate

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;has_rate&apos; (156) panicked at src/lib.rs:2:24:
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

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.03s

</system-out>
            <system-err>
thread &apos;has_rate&apos; (153) panicked at src/lib.rs:2:24:
no rate for DE
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="has_label" classname="app::cart" timestamp="2026-12-31T11:35:17.352+00:00" time="0.049">
            <failure message="thread &apos;has_label&apos; (152) panicked at tests/cart.rs:2:26" type="test failure with exit code 101">thread &apos;has_label&apos; (152) panicked at tests/cart.rs:2:26:
assertion `left == right` failed
  left: &quot;coffee&quot;
 right: &quot;tea&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-31T11:35:17.402+00:00" time="0.103" message="thread &apos;has_label&apos; (158) panicked at tests/cart.rs:2:26" type="test failure with exit code 101">thread &apos;has_label&apos; (158) panicked at tests/cart.rs:2:26:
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

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.01s

</system-out>
                <system-err>
thread &apos;has_label&apos; (158) panicked at tests/cart.rs:2:26:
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

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.00s

</system-out>
            <system-err>
thread &apos;has_label&apos; (152) panicked at tests/cart.rs:2:26:
assertion `left == right` failed
  left: &quot;coffee&quot;
 right: &quot;tea&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="is_empty" classname="app::cart" timestamp="2026-12-31T11:35:17.507+00:00" time="0.054">
        </testcase>
        <testcase name="is_added" classname="app::cart" timestamp="2026-12-31T11:35:17.475+00:00" time="0.054">
            <failure message="process aborted with signal 6 (SIGABRT)" type="test abort">process aborted with signal 6 (SIGABRT)</failure>
            <rerunFailure timestamp="2026-12-31T11:35:17.532+00:00" time="0.056" message="process aborted with signal 6 (SIGABRT)" type="test abort">process aborted with signal 6 (SIGABRT)
                <system-out>
running 1 test
</system-out>
                <system-err></system-err>
            </rerunFailure>
            <system-out>
running 1 test
</system-out>
            <system-err></system-err>
        </testcase>
        <testcase name="is_flaky" classname="app::cart" timestamp="2026-12-31T11:35:17.609+00:00" time="0.072">
            <flakyFailure timestamp="2026-12-31T11:35:17.561+00:00" time="0.043" message="thread &apos;is_flaky&apos; (166) panicked at tests/cart.rs:9:25" type="test failure with exit code 101">thread &apos;is_flaky&apos; (166) panicked at tests/cart.rs:9:25:
first try
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test is_flaky ... FAILED

failures:

failures:
    is_flaky

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;is_flaky&apos; (166) panicked at tests/cart.rs:9:25:
first try
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </flakyFailure>
        </testcase>
        <testcase name="sizes::large" classname="app::cart" timestamp="2026-12-31T11:35:17.588+00:00" time="0.052">
            <failure message="thread &apos;sizes::large&apos; (168) panicked at tests/cart.rs:7:26" type="test failure with exit code 101">thread &apos;sizes::large&apos; (168) panicked at tests/cart.rs:7:26:
assertion `left == right` failed
  left: &quot;large&quot;
 right: &quot;small&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-31T11:35:17.644+00:00" time="0.071" message="thread &apos;sizes::large&apos; (172) panicked at tests/cart.rs:7:26" type="test failure with exit code 101">thread &apos;sizes::large&apos; (172) panicked at tests/cart.rs:7:26:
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

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.01s

</system-out>
                <system-err>
thread &apos;sizes::large&apos; (172) panicked at tests/cart.rs:7:26:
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

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.00s

</system-out>
            <system-err>
thread &apos;sizes::large&apos; (168) panicked at tests/cart.rs:7:26:
assertion `left == right` failed
  left: &quot;large&quot;
 right: &quot;small&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="sizes::small" classname="app::cart" timestamp="2026-12-31T11:35:17.680+00:00" time="0.036">
        </testcase>
    </testsuite>
</testsuites>
