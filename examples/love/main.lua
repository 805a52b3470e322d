-- The fox in LÖVE. Space makes it jump.
local butai = require("butai")
local C, check = butai.C, butai.check

local rig = butai.loadRig("fox/fox.json", "fox/fox.atlas")
local walk = check(C.butai_rig_find(rig, C.BUTAI_ANIMATIONS, "walk"))
local jump = check(C.butai_rig_find(rig, C.BUTAI_ANIMATIONS, "jump"))

local fox = check(C.butai_puppet_create(rig))
C.butai_puppet_set(fox, C.BUTAI_PUPPET_Y_DOWN, 1)
C.butai_puppet_set(fox, C.BUTAI_PUPPET_DEFAULT_MIX, 0.15)
C.butai_puppet_teleport(fox, 260, 360)
C.butai_puppet_play(fox, 0, walk, true, nil)

-- With this variable set, it saves its first frame there and quits.
local screenshot = os.getenv("BUTAI_SCREENSHOT")

function love.keypressed(key)
  if key == "space" then
    C.butai_puppet_play(fox, 0, jump, false, nil)
    C.butai_puppet_queue(fox, 0, walk, true, nil)
  end
end

function love.update(dt)
  C.butai_puppet_update(fox, screenshot and 1 / 60 or dt)
end

function love.draw()
  butai.draw(fox)
  if screenshot then
    love.graphics.captureScreenshot(function(image)
      local file = assert(io.open(screenshot, "wb"))
      file:write(image:encode("png"):getString())
      file:close()
      love.event.quit()
    end)
  end
end
