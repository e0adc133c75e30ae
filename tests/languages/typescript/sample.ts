/** An overloaded function. */
export function parse(text: string): Node;
export function parse(text: string, strict: { on: boolean }): Node;
export function parse(text: string, strict?: unknown): Node {
  type Local = { a: 1 };
  return text as { cast: true };
}

export interface Mapper<in out A> {
  readonly size: number
  <B>(f: (a: A) => B): Mapper<B>
  get first(): A
  map<B>(
    f: (a: A) => B, // the step
  ): Mapper<B>
  [key: string]: unknown
}

export type Options = {
  depth: number;
};
type Shape =
  | { kind: "round" }
  | { kind: "square" };

export abstract class Store<T> {
  @Input()
  private readonly items: T[] = [];
  constructor(private name: string) {}
  abstract flush(): void;
}

enum Side { Left, Right = 2 }

declare module "legacy" {
  export const version: string;
}
export namespace A.B {
  const inner = 1;
}
