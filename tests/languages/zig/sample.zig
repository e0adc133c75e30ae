//! The shop's stock.
const std = @import("std");
const Allocator = std.mem.Allocator;
const Jar = @import("jar.zig").Jar;

/// The most that fits.
pub const limit: usize = 40;
threadlocal var counter: u32 = 0;
const codes = [_]u8{
    1,
    2,
};
const Handler = *const fn (item: u8) void;

/// Holds the goods.
pub const Shelf = extern struct {
    /// What it is called.
    label: []const u8,
    width: u32 = 1,
    state: enum { open, shut } = .open,

    const Self = @This();

    pub fn init(
        allocator: Allocator, // who pays
        label: []const u8,
    ) !Self {
        const local = 1;
        const Pick = struct { index: usize };
        return .{ .label = label };
    }
};

const Size = enum(u8) {
    small,
    large = 3,
    _,

    fn cost(self: Size) u8 {
        return @intFromEnum(self);
    }
};

const Item = union(enum) { box: u32, empty };
const Failure = error{ Empty, Full };
const Handle = opaque {};
const Pair = struct { u8, Jar };

pub fn List(comptime T: type) type {
    return struct {
        items: []T,
        const Self = @This();

        pub inline fn first(self: Self) ?T {
            return self.items[0];
        }
    };
}

extern "c" fn now() i64;
export fn @"odd name"() callconv(.c) void {}

comptime {
    const local = 1;
}

test "starts empty" {
    const shelf = Shelf.init();
}

test List {}
test {
    _ = Shelf;
}
