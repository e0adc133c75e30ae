region = "north"
zones = [
  "a",
]
