function love.conf(t)
  t.window.title, t.window.width, t.window.height = "salvo", 480, 640
  t.modules.audio = false
end
