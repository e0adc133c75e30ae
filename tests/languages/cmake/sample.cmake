project(Harbor C)
include(Tides)
option(HARBOR_TESTS "Build the tests" ON)
set(SOURCES a.c b.c)

# Adds one berth.
function(add_berth name)
  set(local 1)
  add_library(${name} ${SOURCES})
endfunction()

macro(warn text)
  message(WARNING "${text}")
endmacro()

if(HARBOR_TESTS)
  add_executable(moor main.c)
  add_test(NAME moors COMMAND moor)
endif()
add_berth(north)
