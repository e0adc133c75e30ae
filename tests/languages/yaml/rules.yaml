# The first.
first:
  text: |
    fake: { key
  said: it's fine - really
  steps:
  - name: One
    run: make
  - name: Two
  list:
    - a
    - b
"second key": http://example.com/#top
---
third: 3
