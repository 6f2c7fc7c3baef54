-- The attack of scripted_bench.cpp, with a table and a coroutine for each bullet. A bullet that waits is not resumed
-- until its time, and one whose task has ended is only moved.
local ffi = require("ffi")

local sin, cos, rad = math.sin, math.cos, math.rad
local resume, yield = coroutine.resume, coroutine.yield

local ring, lifetime, player_y, reach = 80, 250, 300, 24 + 3
local sprites = ffi.new("struct { float x, y, hx, hy; uint32_t tag; }[?]", ring * (lifetime + 1))
local bullets, size, fired = {}, 0, 0

local function ease_speed(bullet, to, ticks, curve)
    local from = bullet.speed
    for tick = 1, ticks do
        bullet.speed = from + (to - from) * curve(tick / ticks)
        yield(1)
    end
end

local function ease_in(t) return t * t end
local function ease_out(t) return t * (2 - t) end

local function seed(bullet)
    ease_speed(bullet, 0.5, 60, ease_out)
    yield(30)
    bullet.tag, bullet.angle = 0, bullet.angle + 90
    ease_speed(bullet, 3, 40, ease_in)
    bullet.tag, bullet.curve = 1, 0
end

local function fire()
    local x, y = 300 * sin(rad(3 * fired)), 200 * sin(rad(7 * fired))
    for k = 0, ring - 1 do
        size = size + 1
        bullets[size] = {
            x = x, y = y, hx = 0, hy = 0, angle = 11 * fired + 360 * k / ring, speed = 4, curve = 0.5,
            life = lifetime, tag = 0, sleep = 0, task = coroutine.create(seed),
        }
    end
    fired = fired + 1
end

local function play(bullet)
    if bullet.task and bullet.sleep == 0 then
        local _, sleep = resume(bullet.task, bullet)
        if sleep then bullet.sleep = sleep else bullet.task = false end
    end
    if bullet.curve ~= 0 then
        bullet.angle = bullet.angle + bullet.curve
        bullet.hx, bullet.hy = cos(rad(bullet.angle)), sin(rad(bullet.angle))
    end
    bullet.x, bullet.y = bullet.x + bullet.hx * bullet.speed, bullet.y + bullet.hy * bullet.speed
    bullet.sleep, bullet.life = bullet.sleep - 1, bullet.life - 1
end

-- Plays a frame, and gives the number of bullets that graze the player.
return function()
    fire()
    local kept, strikes = 0, 0
    for i = 1, size do
        local bullet = bullets[i]
        play(bullet)
        local dx, dy = bullet.x, bullet.y - player_y
        if dx * dx + dy * dy < reach * reach then strikes = strikes + 1 end
        if bullet.life > 0 then
            local sprite, back = sprites[kept], 0.5 * bullet.speed
            sprite.x, sprite.y = bullet.x - back * bullet.hx, bullet.y - back * bullet.hy
            sprite.hx, sprite.hy, sprite.tag = bullet.hx, bullet.hy, bullet.tag
            kept = kept + 1
            bullets[kept] = bullet
        end
    end
    for i = kept + 1, size do bullets[i] = nil end
    size = kept
    return strikes
end
