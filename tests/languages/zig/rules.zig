const std = @import("std");
const Jar = util.Jar;

pub const limit: usize = 40;
const text =
    \\fn fake() void {
;

/// Holds the goods.
pub const Shelf = struct {
    label: []const u8,
    state: enum {
        open,
        shut,
    },

    pub fn init(
        label: []const u8,
    ) Shelf {
        const local = '}';
        return .{ .label = label };
    }
};

const Failure = error{
    Empty,
};

pub fn List(comptime T: type) type {
    return struct {
        items: []T,

        fn first() T {}
    };
}

test "starts empty" {
    var local = 1;
}
