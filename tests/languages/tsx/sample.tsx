export const Knob = React.forwardRef<HTMLElement, Props>((props, ref) => {
  const turn = useCallback(() => {}, []);
  return <div ref={ref}>it's {props.size}</div>;
});

export default function Page<T,>({ items }: { items: T[] }) {
  return <>{items.map((item) => <Knob key={item} />)}</>;
}
