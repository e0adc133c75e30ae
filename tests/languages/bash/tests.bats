setup() {
  load helpers
}

@test "prints a (short) warning" {
  run log::warn x
}

@test 'fails on "none"' {
  false
}
