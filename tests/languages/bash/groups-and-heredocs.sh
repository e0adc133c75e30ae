measure() {
  time {
    work
  }
  coproc reader { cat; }
}

two_documents() {
  paste /dev/fd/3 - 3<<LEFT <<RIGHT
phantom() {
LEFT
ghost() {
RIGHT
}

write_script() {
  cat <<END
  cat <<END_OF
  END_OF
END
  cat <<END
  END
spectre() { :; }
END
}

last()
{
  rm !(keep|spare)
}
