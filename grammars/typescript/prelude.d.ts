// As much of the built-ins as passes the repository's objects along. A member that a class leaves
// out counts as an outside one whose result is unknown; one that an interface leaves out may be
// anything. The language itself calls the members that start with two underscores.

interface EveryObject {
  toString(): string;
  valueOf(): this;
  hasOwnProperty(key): boolean;
}

declare class Object {
  static keys(of): string[];
  static values<T>(of: Record<string, T>): T[];
  static entries<T>(of: Record<string, T>): [string, T][];
  static assign<T, U>(target: T, source: U): T & U;
  static freeze<T>(value: T): T;
  static seal<T>(value: T): T;
  static create<T>(prototype: T): T & any;
  static fromEntries(entries): any;
  static getPrototypeOf(of): any;
  static defineProperty<T>(target: T, key, descriptor): T;
}

declare class JSON {
  static parse(text): any;
  static stringify(value): string;
}

declare class Boolean {}

declare class Number {
  toFixed(): string; toPrecision(): string; toExponential(): string; toLocaleString(): string;
}

declare class String implements Iterable<string> {
  [index: number]: string;
  length: number;
  at(): string; charAt(): string; concat(): string; normalize(): string; repeat(): string;
  padEnd(): string; padStart(): string; replace(): string; replaceAll(): string;
  slice(): string; substr(): string; substring(): string;
  toLowerCase(): string; toUpperCase(): string; toLocaleLowerCase(): string; toLocaleUpperCase(): string;
  trim(): string; trimEnd(): string; trimStart(): string;
  split(): string[]; match(): string[]; matchAll(): Iterator<string[]>;
  charCodeAt(): number; codePointAt(): number; indexOf(): number; lastIndexOf(): number;
  localeCompare(): number; search(): number;
  endsWith(): boolean; includes(): boolean; startsWith(): boolean;
}

declare class RegExp {
  source: string; flags: string; lastIndex: number;
  exec(): string[];
  test(): boolean;
}

interface Iterable<T> {
  [Symbol.iterator](): Iterator<T>;
}

interface Iterator<T> extends Iterable<T> {
  __current(): T;
  next(): IteratorResult<T>;
  return(): IteratorResult<T>;
  throw(): IteratorResult<T>;
}

interface IteratorResult<T> { value: T; done: boolean }
interface IterableIterator<T> extends Iterator<T> {}
interface Generator<T> extends Iterator<T> {}
interface AsyncIterable<T> extends Iterable<T> {}
interface AsyncIterator<T> extends Iterator<T> {}
interface AsyncIterableIterator<T> extends Iterator<T> {}
interface AsyncGenerator<T> extends Iterator<T> {}

interface ArrayLike<T> {
  [index: number]: T;
  length: number;
}

type Visitor<T, R> = (item: T, index: number, all: T[]) => R;

declare class Array<T> implements ArrayLike<T>, Iterable<T> {
  static from<T>(items: Iterable<T>): T[];
  static from<T, R>(items: Iterable<T>, change: Visitor<T, R>): R[];
  static of<T>(...items: T[]): T[];
  static isArray(value): boolean;
  at(index): T; pop(): T; shift(): T;
  push(...items: T[]): number; unshift(...items: T[]): number;
  indexOf(item): number; lastIndexOf(item): number; includes(item): boolean; join(): string;
  concat(...more): T[]; copyWithin(): T[]; fill(item): any[]; slice(): T[]; splice(): T[]; with(): T[];
  reverse(): T[]; toReversed(): T[]; toSpliced(): T[]; flat(): any[];
  sort(compare?: (one: T, other: T) => number): T[];
  toSorted(compare?: (one: T, other: T) => number): T[];
  find(test: Visitor<T, any>): T; findLast(test: Visitor<T, any>): T;
  findIndex(test: Visitor<T, any>): number; findLastIndex(test: Visitor<T, any>): number;
  some(test: Visitor<T, any>): boolean; every(test: Visitor<T, any>): boolean;
  filter(test: Visitor<T, any>): T[];
  forEach(visit: Visitor<T, any>): void;
  map<R>(change: Visitor<T, R>): R[];
  flatMap<R>(change: Visitor<T, R[]>): R[];
  reduce(step: (sum: T, item: T) => T): T;
  reduce<R>(step: (sum: R, item: T) => R, first: R): R;
  reduceRight(step: (sum: T, item: T) => T): T;
  reduceRight<R>(step: (sum: R, item: T) => R, first: R): R;
  keys(): Iterator<number>; values(): Iterator<T>; entries(): Iterator<[number, T]>;
}

type ReadonlyArray<T> = Array<T>;
declare class tuple<T> extends Array<T> {}

declare class Set<T> implements Iterable<T> {
  constructor(items?: Iterable<T>);
  size: number;
  add(item: T): this; has(item): boolean; delete(item): boolean; clear(): void;
  forEach(visit: (item: T) => any): void;
  keys(): Iterator<T>; values(): Iterator<T>; entries(): Iterator<[T, T]>;
}

declare class Map<K, V> implements Iterable<[K, V]> {
  constructor(entries?: Iterable<[K, V]>);
  size: number;
  get(key): V; set(key: K, value: V): this; has(key): boolean; delete(key): boolean; clear(): void;
  forEach(visit: (value: V, key: K) => any): void;
  keys(): Iterator<K>; values(): Iterator<V>; entries(): Iterator<[K, V]>;
}

type ReadonlySet<T> = Set<T>;
type ReadonlyMap<K, V> = Map<K, V>;
declare class WeakSet<T> extends Set<T> {}
declare class WeakMap<K, V> extends Map<K, V> {}

declare class WeakRef<T> {
  constructor(target: T);
  deref(): T;
}

interface PromiseLike<T> {
  __awaited(): T;
  then<R>(next: (value: T) => PromiseLike<R> | R, failed?): Promise<R>;
}

declare class Promise<T> implements PromiseLike<T> {
  static resolve<T>(value?: PromiseLike<T> | T): Promise<T>;
  static all<T>(values: Iterable<PromiseLike<T> | T>): Promise<T[]>;
  static race<T>(values: Iterable<PromiseLike<T> | T>): Promise<T>;
  constructor(start: (resolve: (value: T) => void, reject: (reason) => void) => void);
  catch<R>(failed: (reason) => PromiseLike<R> | R): Promise<T | R>;
  finally(last): Promise<T>;
}

interface Record<K, V> {
  [key: string]: V;
}

// These keep the members of the type that they are given.
type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T, K> = T;
type Exclude<T, U> = T;
type Extract<T, U> = T;
type Omit<T, K> = T;

// React.
type FC<P> = (props: P) => any;
type FunctionComponent<P> = FC<P>;
type PropsWithChildren<P> = P;
declare class RefObject<T> { current: T }
type MutableRefObject<T> = RefObject<T>;
interface ReactContext<T> { __provided: T }
declare function createContext<T>(first: T): ReactContext<T>;
declare function useContext<T>(context: ReactContext<T>): T;
declare function useState<T>(first?: (() => T) | T): [T, (next: T) => void];
declare function useRef<T>(first?: T): RefObject<T>;
declare function useMemo<T>(make: () => T, inputs): T;
declare function useCallback<T>(callback: T, inputs): T;
declare function memo<T>(component: T, isSame?): T;

// Vue.
interface Ref<T> { value: T }
type ComputedRef<T> = Ref<T>;
declare function ref<T>(first?: T): Ref<T>;
declare function shallowRef<T>(first?: T): Ref<T>;
declare function computed<T>(get: () => T): Ref<T>;
declare function reactive<T>(object: T): T;
declare function defineProps<T>(): T;
