const fs = require("fs");
const { join } = require("path");
export const a = 1,
  b = function* () {};
const { x, y: [z], w = 2, ...others } = source;
let counter;

for (let i = 0; i < 2; i++) { const hidden = i; }

/**
 * @param {string} text
 * Reads a line.
 */
export default async function (text) {
  const local = 1;
  const helper = (n) => n;
  return { next() {}, skip: () => {} };
}

class Shape extends Base {
  static count = 0;
  #draw = () => {};
  constructor() { super(); }
  get area() { return 0; }
  *[Symbol.iterator]() {}
}

const Circle = class Round {
  roll() {}
};

(function () {
  var secret = 1;
  function inside() {}
})();

Shape.prototype.move = function () {};
Shape.create = () => new Shape();
exports.VERSION = "1";
module.exports = {
  open() {},
  close: function () {},
  data: { size: 1 },
};

describe.each([1])("a shape", () => {
  it.skip('can\'t roll', async () => {});
  items.map("not a test", () => {});
});
suite.add("a benchmark", () => {});
exports.Circle = Circle;
exports.Square = class Square { fill() {} };
