const limit = 40;

class Shelf {
  int before() => 1;

  void edited() {
    if (ready) {
    call(1,
  }

  @override
  int after() {
    return 2;
  }
}

/// The last.
final String last = '';
