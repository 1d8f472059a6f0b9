<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="rspec" tests="0" skipped="0" failures="0" errors="0" time="0.000072" timestamp="2026-12-31T11:50:47+00:00" hostname="runner-1">

</testsuite>
