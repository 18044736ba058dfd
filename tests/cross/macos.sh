#!/usr/bin/env bash
# Type-checks and lints all the code for macOS. Nothing is linked, so it needs no SDK.
set -euo pipefail
cd "$(dirname "$0")/../.."
source scripts/cross.sh
macos=aarch64-apple-darwin
use_target $macos
cross_cargo $macos clippy --all-targets -- -D warnings
