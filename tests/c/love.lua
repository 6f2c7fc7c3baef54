-- Plays examples/love in LOVE with a fixed clock, and checks what it draws. It is the main.lua beside game.lua.
require("game")

local function picture()
  local canvas = love.graphics.newCanvas()
  local print_text, printed = love.graphics.print, nil
  love.graphics.print = function(text) printed = text end
  canvas:renderTo(love.draw)
  love.graphics.print = print_text
  return canvas:newImageData(), printed
end

local function play(ticks)
  for _ = 1, ticks do love.update(1 / 60) end
end

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

function love.run()
  love.load()
  play(600)
  local first, status = picture()
  local shots, hits = status:match("(%d+) shots, (%d+) hits")
  assert(tonumber(shots) > 100 and tonumber(hits) > 0, status)

  local lit = 0
  first:mapPixel(function(_, _, r, g, b, a)
    lit = lit + a
    return r, g, b, a
  end)
  assert(lit > 30 * tonumber(shots), "the shots are not drawn")

  play(30)
  assert(picture():getString() ~= first:getString(), "nothing moves")
  love.keypressed("r")
  assert(picture():getString() == first:getString(), "R does not go back")
  assert(io.open(love.filesystem.getSource() .. "/picture.png", "wb")):write(first:encode("png"):getString())
  print("The LOVE game played: " .. status)
  return function() return 0 end
end
