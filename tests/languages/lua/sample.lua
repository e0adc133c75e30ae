#!/usr/bin/env lua
local json = require("json")
local ok, lfs = pcall(require, "lfs")

--- A queue of jobs.
local Queue = {}
Queue.__index = Queue
local LIMIT <const> = 10
local low, high = 1, 2
local pending
verbose = false

--[[ Makes an empty queue.
function phantom() end
]]
function Queue.new(size, -- in jobs
                   owner)
  local items = {}
  local function grow() end
  return setmetatable(items, Queue)
end

function Queue:push(job) self[#self + 1] = job end
function Queue.util.deep.copy(...) end

Queue.pop = function(self)
  return [==[
function phantom() end ]]
]==]
end
Queue["is-empty"] = function() end
handlers[kind] = function() end

local format = function(job)
  return job
end

local defaults = {
  size = 3,
  colours = { red = 1 },
  hooks = {
    on_start = function() end,
    ["on stop"] = function(reason) end,
  },
  [key] = function() end,
}

if jit then
  local scratch = 1
  function fast() end
end

describe("Queue", function()
  local queue = Queue.new()
  it('pops', function() end)
end)

return {
  setup = function(options) end,
}
