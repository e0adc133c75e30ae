local function before()
  return 1
end

function Queue:unfinished(jobs)
  for _, job in ipairs(jobs) do
    self:push(job,
end

function Queue:after()
  return 2
end
