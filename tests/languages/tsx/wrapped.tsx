export default memo(function Page({ title }: Props) {
  return <h1>{title}</h1>;
});
