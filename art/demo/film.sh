#!/usr/bin/env bash
# Makes docs/images/demo.gif from the scripted playthrough. It needs ffmpeg.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
frames=$(mktemp -d)
trap 'rm -rf "$frames"' EXIT

"$root/dev" build demo-tests
cd "$frames"
"$root/build/tests/bin/demo-tests" --gtest_also_run_disabled_tests --gtest_filter='Film.*'
ffmpeg -v error -y -framerate 15 -start_number 1165 -t 3.8 -i %d.png -filter_complex \
  'scale=480:-1:flags=area,split[a][b];[a]palettegen=96[palette];[b][palette]paletteuse=dither=none' "$root/docs/images/demo.gif"
