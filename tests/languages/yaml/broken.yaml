before:
  a: 1
edited:
  list: [1, 2
  next: "open
  items:
  - name: one
    size: 1
  - name: two
after:
  b: 2
