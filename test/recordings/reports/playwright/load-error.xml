<testsuites id="" name="" tests="0" failures="0" skipped="0" errors="0" time="1.1524100000000002">
</testsuites>