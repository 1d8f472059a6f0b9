<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="7" failures="4" errors="0" uuid="a70a50df-feee-43cd-8a53-5c9a4f379276" timestamp="2026-12-31T11:35:12.768+00:00" time="0.252">
    <testsuite name="app::cart" tests="7" disabled="0" errors="0" failures="4">
        <testcase name="has_label" classname="app::cart" timestamp="2026-12-31T11:35:12.772+00:00" time="0.051">
            <failure message="thread &apos;has_label&apos; (152) panicked at tests/cart.rs:2:26" type="test failure with exit code 101">thread &apos;has_label&apos; (152) panicked at tests/cart.rs:2:26:
assertion `left == right` failed
  left: &quot;coffee&quot;
 right: &quot;tea&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-31T11:35:12.825+00:00" time="0.017" message="thread &apos;has_label&apos; (156) panicked at tests/cart.rs:2:26" type="test failure with exit code 101">thread &apos;has_label&apos; (156) panicked at tests/cart.rs:2:26:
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

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.00s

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

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.01s

</system-out>
            <system-err>
thread &apos;has_label&apos; (152) panicked at tests/cart.rs:2:26:
assertion `left == right` failed
  left: &quot;coffee&quot;
 right: &quot;tea&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="has_rate" classname="app::cart" timestamp="2026-12-31T11:35:12.768+00:00" time="0.068">
            <failure message="thread &apos;has_rate&apos; (153) panicked at src/lib.rs:2:24" type="test failure with exit code 101">thread &apos;has_rate&apos; (153) panicked at src/lib.rs:2:24:
no rate for DE
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-31T11:35:12.838+00:00" time="0.039" message="thread &apos;has_rate&apos; (159) panicked at src/lib.rs:2:24" type="test failure with exit code 101">thread &apos;has_rate&apos; (159) panicked at src/lib.rs:2:24:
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
thread &apos;has_rate&apos; (159) panicked at src/lib.rs:2:24:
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

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.02s

</system-out>
            <system-err>
thread &apos;has_rate&apos; (153) panicked at src/lib.rs:2:24:
no rate for DE
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="is_added" classname="app::cart" timestamp="2026-12-31T11:35:12.843+00:00" time="0.037">
            <failure message="thread &apos;is_added&apos; (158) panicked at tests/cart.rs:10:25" type="test failure with exit code 101">thread &apos;is_added&apos; (158) panicked at tests/cart.rs:10:25:
not done
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-31T11:35:12.881+00:00" time="0.039" message="thread &apos;is_added&apos; (162) panicked at tests/cart.rs:10:25" type="test failure with exit code 101">thread &apos;is_added&apos; (162) panicked at tests/cart.rs:10:25:
not done
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test is_added ... FAILED

failures:

failures:
    is_added

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;is_added&apos; (162) panicked at tests/cart.rs:10:25:
not done
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </rerunFailure>
            <system-out>
running 1 test
test is_added ... FAILED

failures:

failures:
    is_added

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.01s

</system-out>
            <system-err>
thread &apos;is_added&apos; (158) panicked at tests/cart.rs:10:25:
not done
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="is_empty" classname="app::cart" timestamp="2026-12-31T11:35:12.877+00:00" time="0.044">
        </testcase>
        <testcase name="is_flaky" classname="app::cart" timestamp="2026-12-31T11:35:12.964+00:00" time="0.030">
            <flakyFailure timestamp="2026-12-31T11:35:12.922+00:00" time="0.035" message="thread &apos;is_flaky&apos; (166) panicked at tests/cart.rs:9:25" type="test failure with exit code 101">thread &apos;is_flaky&apos; (166) panicked at tests/cart.rs:9:25:
first try
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test is_flaky ... FAILED

failures:

failures:
    is_flaky

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.01s

</system-out>
                <system-err>
thread &apos;is_flaky&apos; (166) panicked at tests/cart.rs:9:25:
first try
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </flakyFailure>
        </testcase>
        <testcase name="sizes::large" classname="app::cart" timestamp="2026-12-31T11:35:12.924+00:00" time="0.033">
            <failure message="thread &apos;sizes::large&apos; (167) panicked at tests/cart.rs:7:26" type="test failure with exit code 101">thread &apos;sizes::large&apos; (167) panicked at tests/cart.rs:7:26:
assertion `left == right` failed
  left: &quot;large&quot;
 right: &quot;small&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-31T11:35:12.964+00:00" time="0.033" message="thread &apos;sizes::large&apos; (171) panicked at tests/cart.rs:7:26" type="test failure with exit code 101">thread &apos;sizes::large&apos; (171) panicked at tests/cart.rs:7:26:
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

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;sizes::large&apos; (171) panicked at tests/cart.rs:7:26:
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

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 7 filtered out; finished in 0.01s

</system-out>
            <system-err>
thread &apos;sizes::large&apos; (167) panicked at tests/cart.rs:7:26:
assertion `left == right` failed
  left: &quot;large&quot;
 right: &quot;small&quot;
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="sizes::small" classname="app::cart" timestamp="2026-12-31T11:35:12.994+00:00" time="0.021">
        </testcase>
    </testsuite>
</testsuites>
