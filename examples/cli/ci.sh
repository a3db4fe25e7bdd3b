#!/usr/bin/env bash
# Usage: INVARACT_JAR=invaract-cli.jar ./ci.sh BASE_BRANCH, at the root of a repository of contracts.
set -euo pipefail
base=$(git merge-base "$1" HEAD)
old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT
mkdir -p reports
status=0

# Prints the findings for the log, and saves them for the CI server.
check() {
  local name=$1
  shift
  java -jar "$INVARACT_JAR" "$@" || status=1
  java -jar "$INVARACT_JAR" "$@" --format junit >"reports/$name.xml" || status=1
}

check lint lint --policy policy.yaml contracts

# The whole old tree is unpacked, since a contract may point at an ODCS file beside it.
git archive "$base" | tar -x -C "$old"
while IFS= read -r -d '' file; do
  check "diff-${file//\//-}" diff "$old/$file" "$file"
done < <(git diff -z --name-only --diff-filter=M "$base" -- 'contracts/*.yaml' 'contracts/*.yml')
exit "$status"
