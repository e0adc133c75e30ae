local function greet()
  local text = "hello
end

local function wave() end

local function part()
  return "bye" -- it's late
end
