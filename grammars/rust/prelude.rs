// As much of the standard library as hands the repository's values along, or rules a use out.
// It is read, never compiled: references are left out, a closure is written as a `fn`, an
// associated type is a parameter, and a method with no result gives an unknown value.
// `pointee` is what `*` gives, and `awaited` what `.await` does.

// What nearly every type has, by a derive or by a blanket impl.
trait EveryType {
    fn clone(self) -> Self;
    fn cmp(self, other: _);
    fn default() -> Self;
    fn eq(self, other: _) -> bool;
    fn fmt(self, out: _);
    fn from(value: _) -> Self;
    fn hash(self, state: _);
    fn into(self);
    fn to_owned(self) -> Self;
    fn to_string(self) -> String;
    fn try_into(self);
    // A variable of `thread_local!` is read as having the type that is written for it.
    fn try_with<R>(self, f: fn(Self) -> R) -> Result<R>;
    fn with<R>(self, f: fn(Self) -> R) -> R;
}

enum Option<T> { Some(T) }
enum Result<T, E> { Ok(T), Err(E) }
use Option::Some;
use Result::{Err, Ok};
const None: ! = _;
enum Poll<T> { Ready(T), Pending }
impl<T> Poll<T> { fn map<U>(self, f: fn(T) -> U) -> Poll<U>; fn unwrap(self) -> T; }
impl<T> IntoIterator<T> for Option<T> {}
impl<T, E> IntoIterator<T> for Result<T, E> {}
impl<T> IntoIterator<T> for Poll<T> {}

// The values of the repository's macros.
struct Macro<T>;
impl<T> Macro<T> { fn call_macro(self) -> T; }
struct UnwrappingMacro;
impl UnwrappingMacro { fn call_macro<T>(self, wrapped: IntoIterator<T>) -> T; }

impl<T> Option<T> {
    fn and<U>(self, other: Option<U>) -> Option<U>;
    fn and_then<U>(self, f: fn(T) -> Option<U>) -> Option<U>;
    fn as_deref(self) -> Option<T>;
    fn as_deref_mut(self) -> Option<T>;
    fn as_mut(self) -> Self;
    fn as_ref(self) -> Self;
    fn cloned(self) -> Self;
    fn copied(self) -> Self;
    fn expect(self, message: str) -> T;
    fn filter(self, f: fn(T)) -> Self;
    fn flatten(self) -> T;
    fn get_or_insert(self, value: T) -> T;
    fn get_or_insert_with(self, f: fn()) -> T;
    fn insert(self, value: T) -> T;
    fn inspect(self, f: fn(T)) -> Self;
    fn into_iter(self) -> Elements<T>;
    fn is_none(self) -> bool;
    fn is_none_or(self, f: fn(T)) -> bool;
    fn is_some(self) -> bool;
    fn is_some_and(self, f: fn(T)) -> bool;
    fn iter(self) -> Elements<T>;
    fn iter_mut(self) -> Elements<T>;
    fn map<U>(self, f: fn(T) -> U) -> Option<U>;
    fn map_or<U>(self, default: U, f: fn(T) -> U) -> U;
    fn map_or_else<U>(self, default: fn() -> U, f: fn(T) -> U) -> U;
    fn ok_or<E>(self, error: E) -> Result<T, E>;
    fn ok_or_else<E>(self, f: fn() -> E) -> Result<T, E>;
    fn or(self, other: Self) -> Self;
    fn or_else(self, f: fn()) -> Self;
    fn replace(self, value: T) -> Self;
    fn take(self) -> Self;
    fn transpose<U, E>(self: Option<Result<U, E>>) -> Result<Option<U>, E>;
    fn unwrap(self) -> T;
    fn unwrap_or(self, value: T) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_or_else(self, f: fn()) -> T;
    fn xor(self, other: Self) -> Self;
    fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
}

impl<T, E> Result<T, E> {
    fn and_then<U>(self, f: fn(T) -> Result<U, E>) -> Result<U, E>;
    fn as_mut(self) -> Self;
    fn as_ref(self) -> Self;
    fn err(self) -> Option<E>;
    fn expect(self, message: str) -> T;
    fn expect_err(self, message: str) -> E;
    fn inspect(self, f: fn(T)) -> Self;
    fn inspect_err(self, f: fn(E)) -> Self;
    fn is_err(self) -> bool;
    fn is_ok(self) -> bool;
    fn is_ok_and(self, f: fn(T)) -> bool;
    fn map<U>(self, f: fn(T) -> U) -> Result<U, E>;
    fn map_err<F>(self, f: fn(E) -> F) -> Result<T, F>;
    fn map_or<U>(self, default: U, f: fn(T) -> U) -> U;
    fn ok(self) -> Option<T>;
    fn or_else(self, f: fn(E)) -> Result<T>;
    fn transpose<U>(self: Result<Option<U>, E>) -> Option<Result<U, E>>;
    // As `anyhow` and its like add them.
    fn context(self, message: _) -> Result<T>;
    fn with_context(self, f: fn()) -> Result<T>;
    fn unwrap(self) -> T;
    fn unwrap_err(self) -> E;
    fn unwrap_or(self, value: T) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_or_else(self, f: fn(E)) -> T;
}

trait Future<Output> {
    type Output = Output;
    fn awaited(self) -> Output;
}
trait Clone { fn clone(self) -> Self; }
trait Default { fn default() -> Self; }
trait Into<T> { fn into(self) -> T; }
trait AsRef<T> { fn as_ref(self) -> T; }
trait AsMut<T> { fn as_mut(self) -> T; }
trait Borrow<T> { fn borrow(self) -> T; }
trait Deref<Target> {
    type Target = Target;
    fn deref(self) -> Target;
}

trait IntoIterator<Item> {
    type Item = Item;
    fn into_iter(self) -> Elements<Item>;
}
trait DoubleEndedIterator<Item>: Iterator<Item> {}
trait ExactSizeIterator<Item>: Iterator<Item> {}
trait Iterator<Item>: IntoIterator<Item> {
    fn all(self, f: fn(Item)) -> bool;
    fn any(self, f: fn(Item)) -> bool;
    fn by_ref(self) -> Self;
    fn chain(self, other: _) -> Elements<Item>;
    fn cloned(self) -> Elements<Item>;
    fn collect<C>(self) -> C;
    fn copied(self) -> Elements<Item>;
    fn count(self) -> usize;
    fn enumerate(self) -> Elements<(usize, Item)>;
    fn filter(self, f: fn(Item)) -> Elements<Item>;
    fn filter_map<U>(self, f: fn(Item) -> Option<U>) -> Elements<U>;
    fn find(self, f: fn(Item)) -> Option<Item>;
    fn find_map<U>(self, f: fn(Item) -> Option<U>) -> Option<U>;
    fn flat_map<U>(self, f: fn(Item) -> IntoIterator<U>) -> Elements<U>;
    fn flatten<U>(self: Iterator<IntoIterator<U>>) -> Elements<U>;
    fn fold<U>(self, start: U, f: fn(U, Item) -> U) -> U;
    fn for_each(self, f: fn(Item));
    fn fuse(self) -> Elements<Item>;
    fn inspect(self, f: fn(Item)) -> Elements<Item>;
    fn last(self) -> Option<Item>;
    fn len(self) -> usize;
    fn map<U>(self, f: fn(Item) -> U) -> Elements<U>;
    fn map_while<U>(self, f: fn(Item) -> Option<U>) -> Elements<U>;
    fn max(self) -> Option<Item>;
    fn max_by(self, f: fn(Item, Item)) -> Option<Item>;
    fn max_by_key(self, f: fn(Item)) -> Option<Item>;
    fn min(self) -> Option<Item>;
    fn min_by(self, f: fn(Item, Item)) -> Option<Item>;
    fn min_by_key(self, f: fn(Item)) -> Option<Item>;
    fn next(self) -> Option<Item>;
    fn next_back(self) -> Option<Item>;
    fn nth(self, n: usize) -> Option<Item>;
    fn partition(self, f: fn(Item));
    fn peekable(self) -> Elements<Item>;
    fn position(self, f: fn(Item)) -> Option<usize>;
    fn reduce(self, f: fn(Item, Item)) -> Option<Item>;
    fn rev(self) -> Elements<Item>;
    fn size_hint(self);
    fn skip(self, n: usize) -> Elements<Item>;
    fn skip_while(self, f: fn(Item)) -> Elements<Item>;
    fn step_by(self, n: usize) -> Elements<Item>;
    fn sum<S>(self) -> S;
    fn take(self, n: usize) -> Elements<Item>;
    fn take_while(self, f: fn(Item)) -> Elements<Item>;
    fn try_for_each(self, f: fn(Item));
    fn zip<U>(self, other: IntoIterator<U>) -> Elements<(Item, U)>;
}

// Stands for each of the library's iterators.
struct Elements<T>;
impl<T> Iterator<T> for Elements<T> {}
impl<T> Elements<T> {
    fn as_slice(self) -> Slice<T>;
    fn next_if(self, f: fn(T)) -> Option<T>;
    fn peek(self) -> Option<T>;
    fn peek_mut(self) -> Option<T>;
}
type Iter<T> = Elements<T>;
type IterMut<T> = Elements<T>;
type IntoIter<T> = Elements<T>;
type Drain<T> = Elements<T>;
type Keys<K, V> = Elements<K>;
type Values<K, V> = Elements<V>;
type ValuesMut<K, V> = Elements<V>;
type hash_map·Iter<K, V> = Elements<(K, V)>;
type hash_map·IterMut<K, V> = Elements<(K, V)>;
type hash_map·IntoIter<K, V> = Elements<(K, V)>;
type hash_map·Drain<K, V> = Elements<(K, V)>;
type btree_map·Iter<K, V> = Elements<(K, V)>;
type btree_map·IterMut<K, V> = Elements<(K, V)>;
type btree_map·IntoIter<K, V> = Elements<(K, V)>;
// An adapter stands for the iterator that it wraps, or leads on to one with the same items.
type Cloned<I> = I;
type Copied<I> = I;
type Fuse<I> = I;
type Rev<I> = I;
struct Flatten<I>;
impl<I> Flatten<I> { fn deref<T>(self: Flatten<Iterator<IntoIterator<T>>>) -> Elements<T>; }
struct Enumerate<I>;
impl<I> Enumerate<I> { fn deref<T>(self: Enumerate<Iterator<T>>) -> Elements<(usize, T)>; }
struct Peekable<I>;
impl<I> Peekable<I> { fn deref<T>(self: Peekable<Iterator<T>>) -> Elements<T>; }
struct Range<T>;
impl<T> Iterator<T> for Range<T> {}

struct Slice<T>;
impl<T> IntoIterator<T> for Slice<T> {}
impl<T> Slice<T> {
    fn binary_search_by(self, f: fn(T)) -> Result<usize, usize>;
    fn chunks(self, size: usize) -> Elements<Slice<T>>;
    fn contains(self, value: T) -> bool;
    fn first(self) -> Option<T>;
    fn first_mut(self) -> Option<T>;
    fn get(self, at: usize) -> Option<T>;
    fn get_mut(self, at: usize) -> Option<T>;
    fn index(self, at: usize) -> T;
    fn is_empty(self) -> bool;
    fn iter(self) -> Elements<T>;
    fn iter_mut(self) -> Elements<T>;
    fn join(self, separator: _) -> String;
    fn last(self) -> Option<T>;
    fn last_mut(self) -> Option<T>;
    fn len(self) -> usize;
    fn sort_by(self, f: fn(T, T));
    fn sort_by_key(self, f: fn(T));
    fn sort_unstable_by(self, f: fn(T, T));
    fn sort_unstable_by_key(self, f: fn(T));
    fn split_at(self, at: usize) -> (Self, Self);
    fn split_first(self) -> Option<(T, Self)>;
    fn split_last(self) -> Option<(T, Self)>;
    fn to_vec(self) -> Vec<T>;
    fn windows(self, size: usize) -> Elements<Slice<T>>;
}

// What the growing collections share.
trait Collection<T>: IntoIterator<T> {
    fn new() -> Self;
    fn with_capacity(size: usize) -> Self;
    fn clear(self);
    fn drain(self, range: _) -> Elements<T>;
    fn extend(self, more: _);
    fn is_empty(self) -> bool;
    fn iter(self) -> Elements<T>;
    fn iter_mut(self) -> Elements<T>;
    fn len(self) -> usize;
}
struct Vec<T>;
impl<T> Collection<T> for Vec<T> {}
impl<T> Vec<T> {
    fn as_mut_slice(self) -> Slice<T>;
    fn as_slice(self) -> Slice<T>;
    fn deref(self) -> Slice<T>;
    fn insert(self, at: usize, value: T);
    fn pop(self) -> Option<T>;
    fn push(self, value: T);
    fn remove(self, at: usize) -> T;
    fn retain(self, f: fn(T));
    fn split_off(self, at: usize) -> Self;
    fn swap_remove(self, at: usize) -> T;
}
struct VecDeque<T>;
impl<T> Collection<T> for VecDeque<T> {}
impl<T> VecDeque<T> {
    fn back(self) -> Option<T>;
    fn front(self) -> Option<T>;
    fn get(self, at: usize) -> Option<T>;
    fn index(self, at: usize) -> T;
    fn pop_back(self) -> Option<T>;
    fn pop_front(self) -> Option<T>;
}
struct BinaryHeap<T>;
impl<T> Collection<T> for BinaryHeap<T> {}
impl<T> BinaryHeap<T> {
    fn peek(self) -> Option<T>;
    fn pop(self) -> Option<T>;
}
struct LinkedList<T>;
struct HashSet<T>;
struct BTreeSet<T>;
impl<T> Collection<T> for LinkedList<T> {}
impl<T> Collection<T> for HashSet<T> {}
impl<T> Collection<T> for BTreeSet<T> {}

trait KeyedCollection<K, V>: Collection<(K, V)> {
    fn contains_key(self, key: K) -> bool;
    fn entry(self, key: K) -> KeyedEntry<V>;
    fn get(self, key: K) -> Option<V>;
    fn get_mut(self, key: K) -> Option<V>;
    fn index(self, key: K) -> V;
    fn insert(self, key: K, value: V) -> Option<V>;
    fn into_keys(self) -> Elements<K>;
    fn into_values(self) -> Elements<V>;
    fn keys(self) -> Elements<K>;
    fn remove(self, key: K) -> Option<V>;
    fn retain(self, f: fn(K, V));
    fn values(self) -> Elements<V>;
    fn values_mut(self) -> Elements<V>;
}
struct HashMap<K, V>;
struct BTreeMap<K, V>;
impl<K, V> KeyedCollection<K, V> for HashMap<K, V> {}
impl<K, V> KeyedCollection<K, V> for BTreeMap<K, V> {}
// Their namesakes and near relatives in much-used crates.
type AHashMap<K, V> = HashMap<K, V>;
type FnvHashMap<K, V> = HashMap<K, V>;
type FxHashMap<K, V> = HashMap<K, V>;
type AHashSet<T> = HashSet<T>;
type FnvHashSet<T> = HashSet<T>;
type FxHashSet<T> = HashSet<T>;
struct IndexSet<T>;
impl<T> Collection<T> for IndexSet<T> {}
struct IndexMap<K, V>;
impl<K, V> KeyedCollection<K, V> for IndexMap<K, V> {}
impl<K, V> IndexMap<K, V> {
    fn get_index(self, at: usize) -> Option<(K, V)>;
    fn shift_remove(self, key: K) -> Option<V>;
    fn swap_remove(self, key: K) -> Option<V>;
}
struct KeyedEntry<V>;
impl<V> KeyedEntry<V> {
    fn and_modify(self, f: fn(V)) -> Self;
    fn or_default(self) -> V;
    fn or_insert(self, value: V) -> V;
    fn or_insert_with(self, f: fn()) -> V;
}

// Pointers and guards pass on what they lack to what they hold.
trait Holder<T> {
    fn deref(self) -> T;
    fn deref_mut(self) -> T;
    fn pointee(self) -> T;
}
trait Owner<T>: Holder<T> {
    fn as_mut(self) -> T;
    fn as_ref(self) -> T;
    fn clone(self) -> Self;
}
struct Box<T>;
struct Rc<T>;
struct Arc<T>;
struct Cow<T>;
struct Pin<T>;
impl<T> Owner<T> for Box<T> {}
impl<T> Owner<T> for Rc<T> {}
impl<T> Owner<T> for Arc<T> {}
impl<T> Owner<T> for Cow<T> {}
impl<T> Holder<T> for Pin<T> {}
impl<T> Box<T> {
    fn new(value: T) -> Self;
    fn pin(value: T) -> Pin<Self>;
}
impl<T> Rc<T> { fn new(value: T) -> Self; fn clone(other: Self) -> Self; }
impl<T> Arc<T> { fn new(value: T) -> Self; fn clone(other: Self) -> Self; }
impl<T> Cow<T> { fn into_owned(self) -> T; fn to_mut(self) -> T; }
impl<T> Pin<T> {
    fn new(pointer: T) -> Self;
    fn as_mut(self) -> Self;
    fn as_ref(self) -> Self;
    fn get_mut(self) -> T;
    fn get_ref(self) -> T;
    fn get_unchecked_mut(self) -> T;
    fn new_unchecked(pointer: T) -> Self;
}
struct NonNull<T>;
impl<T> NonNull<T> {
    fn from(value: T) -> Self;
    fn new(pointer: T) -> Option<Self>;
    fn new_unchecked(pointer: T) -> Self;
    fn as_mut(self) -> T;
    fn as_ptr(self) -> T;
    fn as_ref(self) -> T;
}
struct AtomicPtr<T>;
impl<T> AtomicPtr<T> { fn load(self, order: _) -> T; }
struct UnsafeCell<T>;
impl<T> UnsafeCell<T> { fn get(self) -> T; fn get_mut(self) -> T; }
struct Weak<T>;
impl<T> Weak<T> { fn upgrade(self) -> Option<Rc<T>>; }

struct MutexGuard<T>;
impl<T> Holder<T> for MutexGuard<T> {}
type Ref<T> = MutexGuard<T>;
type RefMut<T> = MutexGuard<T>;
type RwLockReadGuard<T> = MutexGuard<T>;
type RwLockWriteGuard<T> = MutexGuard<T>;
struct LazyLock<T>;
struct Lazy<T>;
impl<T> Holder<T> for Lazy<T> {}
struct ManuallyDrop<T>;
impl<T> Holder<T> for LazyLock<T> {}
impl<T> Holder<T> for ManuallyDrop<T> {}

struct Cell<T>;
impl<T> Cell<T> {
    fn new(value: T) -> Self;
    fn get(self) -> T;
    fn replace(self, value: T) -> T;
    fn take(self) -> T;
}
struct RefCell<T>;
impl<T> RefCell<T> {
    fn new(value: T) -> Self;
    fn borrow(self) -> Ref<T>;
    fn borrow_mut(self) -> RefMut<T>;
    fn get_mut(self) -> T;
    fn into_inner(self) -> T;
}
struct Mutex<T>;
impl<T> Mutex<T> {
    fn new(value: T) -> Self;
    fn into_inner(self) -> Result<T>;
    fn lock(self) -> Result<MutexGuard<T>>;
    fn try_lock(self) -> Result<MutexGuard<T>>;
}
struct RwLock<T>;
impl<T> RwLock<T> {
    fn new(value: T) -> Self;
    fn read(self) -> Result<MutexGuard<T>>;
    fn write(self) -> Result<MutexGuard<T>>;
}
struct OnceLock<T>;
type OnceCell<T> = OnceLock<T>;
impl<T> OnceLock<T> {
    fn get(self) -> Option<T>;
    fn get_or_init(self, f: fn() -> T) -> T;
}
struct Receiver<T>;
impl<T> IntoIterator<T> for Receiver<T> {}
impl<T> Receiver<T> {
    fn iter(self) -> Elements<T>;
    fn recv(self) -> Result<T>;
    fn try_recv(self) -> Result<T>;
}
struct Sender<T>;
struct SyncSender<T>;
fn channel<T>() -> (Sender<T>, Receiver<T>);
fn sync_channel<T>(bound: usize) -> (SyncSender<T>, Receiver<T>);
fn once<T>(item: T) -> Elements<T>;
fn replace<T>(place: T, value: T) -> T;
fn take<T>(place: T) -> T;

struct str;
impl str {
    fn as_bytes(self) -> Slice<u8>;
    fn chars(self) -> Elements<char>;
    fn contains(self, pattern: _) -> bool;
    fn is_empty(self) -> bool;
    fn len(self) -> usize;
    fn lines(self) -> Elements<str>;
    fn parse<T>(self) -> Result<T>;
    fn split(self, pattern: _) -> Elements<str>;
    fn starts_with(self, pattern: _) -> bool;
    fn to_owned(self) -> String;
    fn trim(self) -> str;
    fn trim_end_matches(self, pattern: _) -> str;
    fn trim_matches(self, pattern: _) -> str;
    fn trim_start_matches(self, pattern: _) -> str;
}
struct String;
impl String {
    fn new() -> Self;
    fn as_str(self) -> str;
    fn deref(self) -> str;
    fn push(self, letter: char);
}
struct bool;
impl bool {
    fn then<T>(self, f: fn() -> T) -> Option<T>;
    fn then_some<T>(self, value: T) -> Option<T>;
}
struct char;
struct u8;
struct usize;
