pad() {
  for ((i=0;i<3;i++)) { :; }
  echo ${x:-"}"}
}

after() { :; }
[ -n "$x" ] || exit
