const std = @import("std");
const Jar = @import("jar.zig").Jar;

fn take(allocator: std.mem.Allocator) !Box {
    const lid = Lid{ .width = measure(1) }; // fake()
    std.debug.print("fake()", .{});
    return Box.init(allocator, lid);
}
