#!/usr/bin/env bash
set -euo pipefail
make workflow-test
