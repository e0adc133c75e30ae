template <typename Key>
template <typename Other>
void Table<Key>::merge(Other) {}

struct Action {
  typedef typename BIND_(Pick, Key) Picked;
  template <typename Callable,
            typename std::enable_if<
                !std::is_pointer<Callable>::value,
                int>::type = 0>
  operator Once<Callable(int)>() && {
    return (target->*method)(new Item*[2]);
  }
};

template <class It> Range(It, It) -> Range<It>;

std::function<void(int)>
make_callback();
