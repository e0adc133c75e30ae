import Default, { one as first } from "./one";
export { two } from "./two";
const { three } = require("three");

class View extends ui.Base {
  render() {
    return <Panel title={format(new Date())}><div /></Panel>;
  }
}
