#!/usr/bin/env bash
set -eu
readonly root=/srv low=1
declare -r limit=3
declare -A seen
export LANG=C
RETRIES=3
hosts=(
  alpha
  beta
)
hosts+=(gamma)
DEBUG=1 run_once

# Prints a warning.
log::warn() {
  local text=$1
  echo "$text" >&2
}

function make-stub {
  cat <<'END'
phantom() {
}
END
}

function outer()
{
  inner() { :; }
  COUNT=1
} >/dev/null

in_subshell() (
  cd /
)

pick() case $1 in
  a) echo "}" ;;
esac

if command -v git >/dev/null; then
  export VCS=git
  scratch=1
  vcs.status() { git status; }
fi

for host in "${hosts[@]}"; do
  export HOST=$host
done
