source "$ROOT/lib/log.sh"
. ./colours.sh
trap clean_up EXIT

deploy() {
  # ignored
  log::warn "not_called $(current-branch)"
  ./build.sh | upload
}
