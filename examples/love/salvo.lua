-- Loads salvo through LuaJIT's FFI. It needs salvo.h and the shared library, in the folder that it is given.
local ffi = require("ffi")

return function(folder)
  local header = assert(io.open(folder .. "/salvo.h"))
  ffi.cdef(header:read("*a"):match("// BEGIN DECLARATIONS.-\n(.*)// END DECLARATIONS"))
  header:close()
  local c = ffi.load(folder .. (({ Windows = "/salvo.dll", OSX = "/libsalvo.dylib" })[ffi.os] or "/libsalvo.so"))

  -- salvo.pool_step(...) calls salvo_pool_step, and raises its error.
  local salvo = setmetatable({}, {
    __index = function(known, name)
      local call = c["salvo_" .. name]
      known[name] = function(...)
        if call(...) ~= c.SALVO_OK then error(ffi.string(c.salvo_error()), 2) end
      end
      return known[name]
    end,
  })

  -- A struct that holds its defaults, apart from these members.
  function salvo.new(name, members)
    local struct = ffi.new("salvo_" .. name)
    salvo[name .. "_defaults"](struct, ffi.sizeof(struct))
    for key, value in pairs(members or {}) do struct[key] = value end
    return struct
  end

  -- Calls a function whose last parameter receives a handle, and gives that.
  function salvo.make(name, ...)
    local arguments, handle = { ... }, ffi.new("salvo_handle[1]")
    arguments[select("#", ...) + 1] = handle
    salvo[name](unpack(arguments, 1, select("#", ...) + 1))
    return handle[0]
  end

  return salvo
end
