// The parts of Dart's library, and of Flutter, that hand a program's own objects back.
// `$element`, `$index` and `$await` stand for `for ... in`, `[]` and `await`.

// A value of these types may have any member.
mixin dynamic {}
mixin Object {}

class Iterable<E> {
  E $element();
  E get first;
  E get last;
  E get single;
  E? get firstOrNull;
  E? get lastOrNull;
  E elementAt(int index);
  E firstWhere(Visitor<E> test);
  E lastWhere(Visitor<E> test);
  Iterable<E> where(Visitor<E> test);
  Iterable<T> whereType<T>();
  Iterable<dynamic> map(Visitor<E> change);
  Iterable<E> skip(int count);
  Iterable<E> take(int count);
  bool any(Visitor<E> test);
  bool every(Visitor<E> test);
  void forEach(Visitor<E> action);
  List<E> toList();
  Set<E> toSet();
}

mixin Visitor<E> {
  void call(E element);
}

class List<E> extends Iterable<E> {
  E $index();
  E removeAt(int index);
  E removeLast();
  Iterable<E> get reversed;
}

class Set<E> extends Iterable<E> {}

class Map<K, V> {
  V $index();
  V remove(K key);
  Iterable<K> get keys;
  Iterable<V> get values;
}

class Future<T> {
  T $await();
  Future<dynamic> then(Visitor<T> action);
}

class FutureOr<T> extends Future<T> {}

class Stream<T> {
  T $element();
  Future<T> get first;
}

class State<T> {
  T get widget;
}
