#!/usr/bin/env bash
# Makes docs/images/demo.gif from the scripted playthrough. It needs ffmpeg.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
frames=$(mktemp -d)
trap 'rm -rf "$frames"' EXIT

"$root/dev" build demo-tests
cd "$frames"
"$root/build/tests/bin/demo-tests" --gtest_also_run_disabled_tests --gtest_filter='Film.*'
ffmpeg -v error -y -framerate 15 -start_number 1170 -t 4 -i %d.png -filter_complex \
  'split[a][b];[a]palettegen=96[palette];[b][palette]paletteuse=dither=none' "$root/docs/images/demo.gif"
