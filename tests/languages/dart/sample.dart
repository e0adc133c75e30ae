library shop;

import 'dart:async';
import 'package:shop/base.dart' as base show Base, Item;
export 'jar.dart';
part 'shelf.g.dart';

/// The most that fits.
const limit = 40;
final Map<String, int> codes = {
  'a': 1,
};
var width = 1, height = 2;
late String owner;
int get total => width + height;
set total(int value) {}

typedef Handler<T> = void Function(T item);
typedef int Compare(Object a, Object b);

/// Holds the goods.
@immutable
@Deprecated('use Rack')
abstract base class Shelf<T extends Item> extends Base<T> with Counting implements a.Marker {
  static const tag = 'shelf';
  static final cache = <String>[];
  @JsonKey(name: 'l')
  final String label;
  int low = 0, high = 9;

  Shelf(this.label, {super.key})
      : low = 1,
        assert(label != '') {
    final local = 1;
  }

  const Shelf.empty() : label = '';
  Shelf.plain(this.label);
  factory Shelf.fromJson(Map<String, dynamic> json) => _$ShelfFromJson(json);
  const factory Shelf.of(String label) = _Shelf;

  /// Takes some out.
  @override
  Future<List<R>> take<R>(
    int count, // how many
    R Function(T) convert,
  ) async {
    final left = count;
    int helper() => left;
    return [];
  }

  bool get isEmpty => low == 0;
  set size(int value) {
    low = value;
  }

  int get weight;
  void clear();
  external void native();
  bool operator ==(Object other) => true;
  T operator [](int index);
}

mixin Counting on Base {
  int count = 0;
}

class Mixed = Base with Counting;

enum Size implements Comparable<Size> {
  small(1),
  /// Too large to lift.
  @deprecated
  large(3);

  const Size(this.units);
  final int units;
}

extension Initials on String {
  String get initial => this[0];
}

extension on List<int> {
  int sum() => 0;
}

extension type Code(String text) implements Object {
  bool get valid => text.isNotEmpty;
}

sealed class Item {}

external int now();

@pragma('vm:entry-point')
(int, String) pair() {
  return switch (limit) { 0 => (0, ''), _ => (1, 'a') };
}

void main() {
  group('a shelf', () {
    final shelf = Shelf('');
    test('starts empty', () async {
      expect(shelf.isEmpty, true);
    });
    blocTest<A, B>('emits', build: () => A());
  });
}
