local json = require("json")
local Queue = {}

--[[
function phantom() end
]]
function Queue.new(size,
                   owner)
  local text = [[
function phantom() end
]]
  local function grow() end
end

function Queue:push(job) return job end

local hooks = {
  on_start = function()
  end,
}

describe("Queue", function()
  it("pops", function()
    assert(true)
  end)
end)
