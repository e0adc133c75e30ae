const Shelf = struct {
    width: u32,

    fn edited() void {
        if (ready) {
        call(1,
    }

    fn after() u8 {
        return 2;
    }
};

test "last" {}
