#!/usr/bin/env bash
# Unpacks a Debian source package into a folder, leaving the system's apt settings alone.
# Usage: debian-source.sh [RELEASE/]PACKAGE FOLDER [--skip-patches]
set -euo pipefail

package=${1#*/}
# shellcheck disable=SC2016 # apt expands this field, not the shell
release='$(RELEASE)'
[[ $1 != */* ]] || release=${1%/*}
target=$(realpath -m "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
mkdir -p "$work"/{lists/partial,cache,parts} "$(dirname "$target")"

apt-get indextargets --format "deb-src \$(REPO_URI) $release main" 'Origin: Debian' 'Label: Debian' 'Identifier: Packages' |
    sort -u >"$work/sources.list"
apt=(apt-get -qq -o "Dir::Etc::sourcelist=$work/sources.list" -o "Dir::Etc::sourceparts=$work/parts"
    -o "Dir::State::lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")

cd "$work"
"${apt[@]}" update
"${apt[@]}" source --download-only "$package"
dpkg-source --no-check --no-copy "${@:3}" -x ./*.dsc unpacked >/dev/null 2>&1
mv unpacked "$target"
