// As much of .NET as hands a project's objects along, or lets a call reach a project's override.
// Members that start with two underscores stand for syntax: `await`, `foreach` and `[]`.

class Object { string ToString(); bool Equals(object other); int GetHashCode(); Type GetType(); }
class __Array<T> : IList<T>, IReadOnlyList<T> { int Length; }
interface IDisposable { void Dispose(); }
interface IAsyncDisposable { ValueTask DisposeAsync(); }
interface IEquatable<T> { bool Equals(T other); }
interface IComparable<T> { int CompareTo(T other); }
interface IComparer<T> { int Compare(T one, T other); }
interface IEqualityComparer<T> { bool Equals(T one, T other); int GetHashCode(T value); }

delegate void Action();
delegate void Action<A>(A a);
delegate void Action<A, B>(A a, B b);
delegate void Action<A, B, C>(A a, B b, C c);
delegate R Func<R>();
delegate R Func<A, R>(A a);
delegate R Func<A, B, R>(A a, B b);
delegate R Func<A, B, C, R>(A a, B b, C c);
delegate bool Predicate<A>(A a);

class Task<T> { T Result; T __await(); Task<T> ConfigureAwait(bool resume); }
class ValueTask<T> { T Result; T __await(); ValueTask<T> ConfigureAwait(bool resume); }
class Lazy<T> { T Value; }
class KeyValuePair<K, V> { K Key; V Value; }

interface IAsyncEnumerable<T> { T __element(); }
interface IEnumerator<T> : IDisposable { T Current; bool MoveNext(); }
// LINQ's extension methods are written as members.
interface IEnumerable<T> {
    T __element(); IEnumerator<T> GetEnumerator();
    IEnumerable<T> Where(Func<T, bool> test); IEnumerable<R> Select<R>(Func<T, R> map);
    IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> map);
    IEnumerable<T> OrderBy<K>(Func<T, K> key); IEnumerable<T> OrderByDescending<K>(Func<T, K> key);
    IEnumerable<T> ThenBy<K>(Func<T, K> key); IEnumerable<T> Distinct();
    IEnumerable<T> Skip(int count); IEnumerable<T> Take(int count);
    IEnumerable<R> OfType<R>(); IEnumerable<R> Cast<R>();
    T First(Func<T, bool> test = null); T FirstOrDefault(Func<T, bool> test = null);
    T Last(Func<T, bool> test = null); T LastOrDefault(Func<T, bool> test = null);
    T Single(Func<T, bool> test = null); T SingleOrDefault(Func<T, bool> test = null);
    T ElementAt(int at); bool Any(Func<T, bool> test = null); bool All(Func<T, bool> test);
    List<T> ToList(); T[] ToArray();
}
interface IQueryable<T> : IEnumerable<T> {}
interface IReadOnlyCollection<T> : IEnumerable<T> { int Count; }
interface IReadOnlyList<T> : IReadOnlyCollection<T> { T __index(); }
interface ICollection<T> : IEnumerable<T> {
    int Count; void Add(T item); bool Remove(T item); bool Contains(T item); void Clear();
}
interface IList<T> : ICollection<T> { T __index(); }
interface ISet<T> : ICollection<T> {}
class List<T> : IList<T>, IReadOnlyList<T> { T Find(Predicate<T> test); void ForEach(Action<T> act); }
class HashSet<T> : ISet<T>, IReadOnlyCollection<T> {}
class Queue<T> : IReadOnlyCollection<T> { T Dequeue(); T Peek(); }
class Stack<T> : IReadOnlyCollection<T> { T Pop(); T Peek(); }
interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> {
    V __index(); IEnumerable<K> Keys; IEnumerable<V> Values;
}
interface IDictionary<K, V> : ICollection<KeyValuePair<K, V>> {
    V __index(); ICollection<K> Keys; ICollection<V> Values; void Add(K key, V value);
}
class Dictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> {}
