export interface Shaped<
/** @ts-ignore */
out Shape = {}> extends Base {
  shape: Shape;
}
declare const load: () => import("./rows").Page<Row>[], save: () => void;
