(function (root) {
  var hidden = 1;
  function Queue() {
    this.size = 0;
    this.drain = function () {};
  }
  Queue.prototype = {
    limit: 5,
    push: function (item) {
      return item;
    },
  };
  Queue.from = function (items) {};
  root.createQueue = () => new Queue();
  return { stop: function () {}, pick: (item) => item.id };
})(this);

Widgets.extend({
  render: function () {},
});

it("waits", fakeAsync(() => {
  tick();
}));
test("abc", compute(1));

export default defineHandler(async (event) => {
  return event;
});
