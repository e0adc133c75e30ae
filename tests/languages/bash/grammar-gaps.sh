#!/bin/bash
each() {
  for file do
    echo "$file"
  done
}

version="tool 1.0
Copyright (C) someone"

count() {
  (( $left $operator 1 ))
  echo $((0${a} + 10#$b))
  [[ $word == @(*/|[.~])* ]] && echo ~
}

two_documents() {
  cat <<A; cat <<-B
}
A
	phantom() {
	B
}

piped() {
  cat <<EOF | while read -r line; do
it's $(date)
EOF
    echo "$line"
  done
}

choose() {
  case $1 in
    (a|b) echo "$(case $2 in x) echo '"' ;; esac)" ;;&
    *) echo ${#1} $# \# ;;
  esac
}

writes() { cat; } <<EOF
text
EOF

function with.dot/slash+plus? { :; }
:() { true; }
LAST=1
