readonly LIMIT=3
hosts=(
  alpha
)

log::warn()
{
  case $1 in
    a) echo "}" ;;
  esac
}

function make-stub {
  cat <<END
phantom() {
END
}

if true; then
  quiet() { :; }
fi
