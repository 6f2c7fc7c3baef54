-- A dodging game for LOVE. The arrows fly, and R goes back a second. Start it with ./dev love.
local ffi = require("ffi")
local salvo = require("salvo")(os.getenv("SALVO_DIR") or love.filesystem.getSource())

local px, capacity, tick_seconds = 256, 4096, 1 / 60
local looks = { "sky", "violet", "amber" }
local colours = { [0] = { 0.4, 0.8, 1 }, { 0.7, 0.5, 1 }, { 1, 0.75, 0.3 } }
local bounds = ffi.new("salvo_box", { { -16 * px, -16 * px }, { 496 * px, 656 * px } })

local text = love.filesystem.read("attack.salvo")
local program = salvo.make("program_read", text, #text, ffi.new("const char*[3]", looks), #looks)
local def = salvo.new("pool_def", { capacity = capacity })
salvo.program_needs(program, def)
local pool, player = salvo.make("pool_create", def), salvo.make("player_create", program, capacity)
local rng, scene = salvo.make("rng_create", 1), salvo.make("scene_create", 2)
salvo.player_start(player, "main", salvo.new("pattern_def", { origin = { 240 * px, 160 * px }, scale = px }),
  nil, nil, 0, nil)

local ship = salvo.new("target", { pos = { 240 * px, 560 * px }, radius = 3 * px })
local game = { ticks = 0, hits = 0 }
local strikes, count = ffi.new("const salvo_strike*[1]"), ffi.new("uint32_t[1]")
local sprites, view = ffi.new("salvo_sprite2[?]", capacity), salvo.new("view", { scale = 1 / px })
local spare_time, batch = 0, nil

-- A save is a copy of each part.
local parts, saved = { pool, player, rng }, {}
for i, part in ipairs(parts) do saved[i] = salvo.make("clone", part) end

local function save()
  for i, part in ipairs(parts) do salvo.assign(saved[i], part) end
  saved.ticks, saved.hits, saved.x, saved.y = game.ticks, game.hits, ship.pos.x, ship.pos.y
end

local function rewind()
  for i, part in ipairs(parts) do salvo.assign(part, saved[i]) end
  game.ticks, game.hits, ship.pos.x, ship.pos.y = saved.ticks, saved.hits, saved.x, saved.y
end

local function fly(axis, back, forward, limit)
  local push = (love.keyboard.isDown(forward) and 1 or 0) - (love.keyboard.isDown(back) and 1 or 0)
  local to = math.max(0, math.min(ship.pos[axis] + push * 3 * px, limit * px))
  ship.moved[axis], ship.pos[axis] = to - ship.pos[axis], to
end

local function tick()
  if game.ticks % 60 == 0 then save() end
  fly("x", "left", "right", 480)
  fly("y", "up", "down", 640)
  salvo.scene_set_targets(scene, ship, 1)
  salvo.player_tick(player, pool, rng, ship.pos, 1, nil)
  salvo.pool_step(pool, bounds, nil, 0)
  salvo.pool_collide(pool, scene, strikes, count)
  game.ticks, game.hits = game.ticks + 1, game.hits + count[0]
end

function love.load()
  local dot = love.image.newImageData(16, 16)
  dot:mapPixel(function(x, y) return 1, 1, 1, 8 - math.sqrt((x - 7.5) ^ 2 + (y - 7.5) ^ 2) end)
  batch = love.graphics.newSpriteBatch(love.graphics.newImage(dot), capacity, "stream")
  love.graphics.setBackgroundColor(0.05, 0.05, 0.1)
  save()
end

function love.update(seconds)
  spare_time = spare_time + math.min(seconds, 0.25)
  while spare_time >= tick_seconds do
    tick()
    spare_time = spare_time - tick_seconds
  end
end

function love.keypressed(key)
  if key == "r" then rewind() end
  if key == "escape" then love.event.quit() end
end

function love.draw()
  view.alpha = spare_time / tick_seconds
  salvo.pool_draw(pool, view, sprites, ffi.sizeof(sprites), count)
  batch:clear()
  for i = 0, count[0] - 1 do
    batch:setColor(colours[sprites[i].tag])
    batch:add(sprites[i].pos[0], sprites[i].pos[1], 0, 0.6, 0.6, 8, 8)
  end
  love.graphics.draw(batch)
  local behind = 1 - view.alpha
  love.graphics.circle("fill", (ship.pos.x - ship.moved.x * behind) / px, (ship.pos.y - ship.moved.y * behind) / px, 4)
  love.graphics.print(("%d shots, %d hits"):format(count[0], game.hits), 10, 10)
end
