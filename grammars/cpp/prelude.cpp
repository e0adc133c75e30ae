// The parts of the standard library that hand a program's own objects back, without `std::`.
// Each iterator stands for itself as `cursor`.

template <class T> T static_cast(int value) {}
template <class T> T dynamic_cast(int value) {}
template <class T> T const_cast(int value) {}
template <class T> T reinterpret_cast(int value) {}
template <class T> T move(T value) {}
template <class T> T forward(T value) {}

template <class T> struct cursor {
  T operator*() {}
  T operator->() {}
};

template <class T> struct unique_ptr : cursor<T> {
  T get() {}
  T release() {}
};

template <class T> struct shared_ptr : unique_ptr<T> {};
template <class T> struct weak_ptr { shared_ptr<T> lock() {} };
template <class T> struct optional : cursor<T> { T value() {} };
template <class T> unique_ptr<T> make_unique() {}
template <class T> shared_ptr<T> make_shared() {}

template <class T> struct vector {
  cursor<T> begin() {}
  cursor<T> rbegin() {}
  T operator[](int index) {}
  T at(int index) {}
  T front() {}
  T back() {}
};

template <class T> struct array : vector<T> {};
template <class T> struct deque : vector<T> {};
template <class T> struct list : vector<T> {};
template <class T> struct span : vector<T> {};
template <class T> struct set : vector<T> {};
template <class T> struct unordered_set : vector<T> {};

template <class A, class B> struct pair {
  A first;
  B second;
};

template <class K, class V> struct map {
  cursor<pair<K, V>> begin() {}
  cursor<pair<K, V>> find(K key) {}
  V operator[](K key) {}
  V at(K key) {}
};

template <class K, class V> struct unordered_map : map<K, V> {};
