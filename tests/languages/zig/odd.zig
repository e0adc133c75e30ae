const c = @cImport({
    @cInclude("shelf.h");
});
pub const util = @import("util.zig");
const Jar = util.Jar;
const log = std.log.scoped(.shelf);

label: []const u8,
async: bool = false,

const Nothing = struct {};
const Neither = union {};
const Never = enum {};
const Token = enum { type, null, @"two words" };

const text =
    \\fn fake() void {
;

fn open(options: struct { verbose: bool }) !struct { count: u8 } {
    const callback = struct {
        fn call() void {}
    }.call;
}
