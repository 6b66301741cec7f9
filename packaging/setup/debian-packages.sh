#!/usr/bin/env bash
# Installs the missing Debian packages of the named groups: build, test, bench.
set -euo pipefail

# shellcheck source=/dev/null
release=$(. /etc/os-release && echo "${VERSION_CODENAME:-}")

packages=()
for group in "$@"; do
    case $group in
    build)
        packages+=(ninja-build git ca-certificates bubblewrap python3 python3-pytest
            qt6-base-dev libqt6sql6-sqlite qt6-svg-dev qt6-tools-dev qt6-tools-dev-tools qt6-l10n-tools qt6-qpa-plugins
            libgl-dev libqcustomplot-dev nlohmann-json3-dev libtomlplusplus-dev libcli11-dev libzstd-dev
            libsimdjson-dev libxxhash-dev libssl-dev fonts-inter fonts-jetbrains-mono fonts-dejavu-core)
        if [[ $release == bookworm ]]; then
            packages+=(extra-cmake-modules dpkg-dev perl)
        else
            packages+=(libkf6syntaxhighlighting-dev qt6-svg-plugins)
        fi
        ;;
    test) packages+=(clang-format-22 clang-tidy-22 shellcheck) ;;
    bench) packages+=(chromium) ;;
    *)
        echo "unknown package group: $group" >&2
        exit 2
        ;;
    esac
done

missing=()
for package in "${packages[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
done
((${#missing[@]})) || exit 0

echo "Installing ${missing[*]}"
as_root=()
((EUID == 0)) || as_root=(sudo)
# An unreachable third-party source must not stop us: install fails if Debian's own lists are missing.
"${as_root[@]}" apt-get update -qq || true
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
