%YAML 1.2
---
# What every job starts from.
defaults: &defaults
  retries: 3  # at most
  "quoted: key": yes
  empty:

# A comment after a block is outside it.
on: [push]
jobs:
  build:
    <<: *defaults
    steps:
    - name: Compile
      run: |
        fake: key
        # no comment

    - uses: actions/cache@v4
      with: {path: out, key: "${{ hashFiles('a') }}"}
    -
      name: Late dash
    - plain item
    tagged: !Ref other
  &anchor named: >-
    folded: text
  ? explicit
  : value
  404: a plain scalar
    over two lines
/users/{id}: !!map
  get: ~
...
---
kind: Second
