name: "nightly
jobs:
  build:
    image: 'alpine
    shell: "sh"
  ship:
    note: 'it''s late,
      phantom: no'
