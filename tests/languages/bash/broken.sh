before() {
  echo 1
}

unfinished() {
  if [ -f "$1" ]; then
    for line in $(cat
}

after() {
  echo 2
}
