#!/usr/bin/env bash
# Installs WordNet, which METEOR needs, into the environment of the Python that is named.
# PyPI does not carry it: nltk fetches it from its own data site, and Debian has a copy.
set -euo pipefail
python=$1
prefix=$("$python" -c 'import sys; print(sys.prefix)')

installed() {
  "$python" -c 'import sys; from agents.wordnet import wordnet; sys.exit(wordnet() is None)'
}

from_nltk() {
  "$python" -c 'import nltk, socket, sys
socket.setdefaulttimeout(20)
sys.exit(not nltk.download("wordnet", sys.argv[1], quiet=True))' "$prefix/nltk_data" >/dev/null 2>&1
}

# Unpacking the package, unlike installing it, needs no root.
from_debian() {
  command -v apt-get >/dev/null || return 1
  local scratch
  scratch=$(mktemp -d)
  (cd "$scratch" && apt-get download -qq wordnet-base && dpkg-deb -x ./*.deb files) 2>/dev/null &&
    mkdir -p "$prefix/share" && cp -RL "$scratch/files/usr/share/wordnet" "$prefix/share/"
  rm -rf "$scratch"
}

installed || from_nltk || from_debian || true
installed || {
  echo "WordNet could not be fetched, so METEOR will be left out and its tests will skip."
  echo "To try again: $python -m nltk.downloader wordnet, or apt install wordnet-base"
} >&2
