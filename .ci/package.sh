#!/usr/bin/env bash
# Installs negolab as a user would, outside the checkout, and has it serve a chat and train an SVM.
# With no argument it installs the wheel, and with "git" the checkout's last commit.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
server=
finish() {
  [[ -z $server ]] || { kill "$server" && wait "$server"; } || true
  rm -rf "$scratch"
}
trap finish EXIT
cd "$scratch"
unset PYTHONPATH NEGOLAB_FILES DATABASE_URL REDIS_URL
export NEGOLAB_HOME=$scratch/home PIP_DISABLE_PIP_VERSION_CHECK=1

"${PYTHON:-python3}" -m venv env
PATH=$scratch/env/bin:$PATH
if [[ ${1:-wheel} == git ]]; then
  pip install -qq "git+file://$checkout"
else
  pip wheel -qq --no-deps -w dist "$checkout"
  pip install -qq -c "$checkout/requirements.txt" dist/negolab-*.whl
fi

negolab demo --port 0 >log 2>&1 &
server=$!
for _ in {1..120}; do
  grep -q 'is ready' log && break
  kill -0 "$server" || break
  sleep 1
done
site=$(grep -om1 'http://[0-9.:]*' log) || { cat log; exit 1; }

curl -fsS --noproxy '*' -o /dev/null "$site/static/js/chat.js"
negolab simulate job-natural --workers 6 --url "$site" --json |
  python -c 'import json, sys; sys.exit(json.load(sys.stdin)["finished"] != 6)'
negolab train svm --corpus job-natural --name reader
if grep -A30 Traceback log; then exit 1; fi
echo "The installed package served six chats and trained an SVM."
