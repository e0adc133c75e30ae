@TestOn('vm')
library;

import 'a.dart' if (dart.library.io) 'b.dart' deferred as loaded;

/// How many fit.
@visibleForTesting
final base.Box<int>? capacity = null;
const million = 1_000_000;
void Function(int)? onChange;

abstract class Response {
  abstract final Uri url;
  external static int count;

  factory Response.empty() => Response._();

  @override
  ({int code}) summary() => (code: 1);

  String describe(State state) => switch (state) {
        Loading() => 'loading',
        Failed() || Empty() => align(.center, [?label]),
      };
}

class Point(final int x, final int y) {
  int sum() => x + y;
}

void main() {
  test(
      'has a long title '
      'on two lines', () {});
}
