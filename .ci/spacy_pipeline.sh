#!/usr/bin/env bash
# Installs spaCy's English pipeline for the Python that is named, unless it is there.
# PyPI does not carry it: spaCy fetches it from its own releases, and conda-forge has a copy.
set -euo pipefail
python=$1
pipeline=en_core_web_sm

installed() {
  "$python" -c "import importlib.util as u, sys; sys.exit(not u.find_spec('$pipeline'))"
}

from_conda_forge() {
  command -v micromamba >/dev/null || return 1
  local scratch site
  scratch=$(mktemp -d)
  site=$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
  micromamba create -q -y -p "$scratch/env" -c conda-forge --no-deps "spacy-model-$pipeline=3.8" &&
    find "$scratch/env" -name "$pipeline*" -prune -exec cp -RL {} "$site" \;
  rm -rf "$scratch"
}

installed || "$python" -m spacy download "$pipeline" >/dev/null 2>&1 || from_conda_forge || true
installed || {
  echo "spaCy's pipeline could not be fetched, so the tests that need it will skip."
  echo "To try again: $python -m spacy download $pipeline"
} >&2
