import 'dart:async';

const limit = 40;
final codes = {
  'a': '${lookup('b')} {',
};

typedef Handler<T> = void Function(T item);

/// Holds the goods.
@immutable
class Shelf<T> extends Base<T>
    with Counting {
  final void Function(T)? onChange;
  static const pattern = r'\';

  Shelf(this.onChange) : assert(limit > 0);
  factory Shelf.empty() => Shelf(null);

  bool get isEmpty => size == 0;

  @override
  Future<List<R>> take<R extends Sized<R>>(
    int count,
  ) async {
    final local = count;
    int helper() => local;
    return [];
  }

  T operator [](int index);
}

mixin Counting on Base {
  int count = 0;
}

enum Size {
  small(1),
  large(3);

  const Size(this.units);
}

extension Initials on String {
  String get initial => this[0];
}

@Native<
    Bool Function(Pointer<Void>)>()
external bool isReady(Pointer<Void> handle);

final Callable<
  Void Function(int)
>
listener = create();

void main() {
  void Function() wrap(int n) => () {};
  group('a shelf', () {
    test('starts empty', () {});
  });
}
