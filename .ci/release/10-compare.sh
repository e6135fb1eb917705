#!/usr/bin/env bash
# What has changed since the last release, for a reader to judge: estimates may improve, so a difference is no failure.
set -euo pipefail
make compare REF="$(cat .ci/last-release)" COMPARE_FLAGS=--allow-differences
