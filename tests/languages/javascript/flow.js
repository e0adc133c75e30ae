// @flow
export type Props = {|
  title: string,
|};
export opaque type Id = string;
export class View {
  static {
    register(View);
  }
  render(props: Props): Id {
    return props.title;
  }
}
