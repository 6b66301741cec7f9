#!/usr/bin/env bash
# Builds KSyntaxHighlighting against Qt 6 into the given prefix. Debian 12 only ships a Qt 5 build.
set -euo pipefail

prefix=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$(dirname "$0")/debian-source.sh" ksyntax-highlighting "$work/source"
cmake -S "$work/source" -B "$work/build" -G Ninja -Wno-author --log-level=ERROR -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_WITH_QT6=ON -DBUILD_TESTING=OFF -DBUILD_SHARED_LIBS=OFF \
    -DQRC_SYNTAX=ON -DCMAKE_POSITION_INDEPENDENT_CODE=ON
cmake --build "$work/build" --target install >"$work/log" 2>&1 || {
    cat "$work/log" >&2
    exit 1
}
