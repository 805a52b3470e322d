function love.conf(settings)
  settings.window.title = "Fox"
  settings.window.width, settings.window.height = 480, 400
  settings.modules.audio = false
end
