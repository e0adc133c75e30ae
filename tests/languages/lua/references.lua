local shelf = require("store.shelf")
local encode = require "json".encode
local ok, lfs = pcall(require, "lfs")

local function fill(queue)
  queue:push(encode { 1 }) -- ignored(1)
  return shelf.stack("not_called(1)")
end
