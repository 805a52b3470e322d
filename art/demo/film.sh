#!/usr/bin/env bash
# Makes docs/images/demo.jpg from four sights of the scripted playthrough. It needs ffmpeg.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
sights=$(mktemp -d)
trap 'rm -rf "$sights"' EXIT

"$root/dev" build demo-tests
cd "$sights"
"$root/build/tests/bin/demo-tests" --gtest_also_run_disabled_tests --gtest_filter='Film.*'
ffmpeg -v error -y -i opening-ja.png -i level.png -i bag.png -i ending-ja.png \
  -filter_complex 'xstack=grid=2x2,scale=1600:-1:flags=area' -pix_fmt yuvj444p -q:v 4 "$root/docs/images/demo.jpg"
