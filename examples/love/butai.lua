-- Butai's C API for LÖVE 11: the library through LuaJIT's FFI, and a way to load and draw with it.
-- Keep rig.h and the library in the game's folder, or beside its .love file or program.
local ffi = require("ffi")

local header = assert(love.filesystem.read("rig.h"))
ffi.cdef((header:gsub("#ifdef.-#endif", ""):gsub("\n#[^\n]*", "")))

local source = love.filesystem.getSource()
local folder = (love.filesystem.isFused() or source:match("%.love$")) and love.filesystem.getSourceBaseDirectory()
local C = ffi.load((folder or source) .. (ffi.os == "Windows" and "/butai_rig_c.dll" or "/libbutai_rig_c.so"))

-- Passes an int32_t result on, or raises its failure.
local function check(result)
  if result < 0 then
    error(ffi.string(C.butai_last_error()), 2)
  end
  return result
end

local textures = {} -- By rig, and then by page.

local function loadPage(rig, page)
  local image = love.image.newImageData(ffi.string(C.butai_rig_text(rig, C.BUTAI_TEXT_PAGE_PATH, page)))
  local pixels, width, height = image:getFFIPointer(), image:getDimensions()
  local stated = C.butai_rig_info(rig, C.BUTAI_INFO_PAGE_PREMULTIPLIED, page)
  if stated == 0 or (stated < 0 and C.butai_examine_alpha(pixels, width, height) == C.BUTAI_ALPHA_STRAIGHT) then
    C.butai_premultiply(pixels, width, height)
  end
  return love.graphics.newImage(image)
end

-- It reads through LÖVE, so the files may be inside a .love file.
local function loadRig(skeletonPath, atlasPath)
  local skeleton, text = assert(love.filesystem.read(skeletonPath)), assert(love.filesystem.read(atlasPath))
  local atlas = C.butai_atlas_parse(text, #text, atlasPath)
  local rig = C.butai_rig_from_memory(skeleton, #skeleton, skeletonPath, atlas, 1, 0)
  C.butai_destroy(atlas)
  textures[check(rig)] = {}
  for page = 0, C.butai_rig_count(rig, C.BUTAI_PAGES) - 1 do
    textures[rig][page] = loadPage(rig, page)
  end
  return rig
end

local shader = love.graphics.newShader([[
  varying vec3 dark;
  #ifdef VERTEX
  attribute vec4 DarkColor;
  uniform float hasDark;
  vec4 position(mat4 transform, vec4 vertex) {
    dark = DarkColor.rgb * hasDark;
    return transform * vertex;
  }
  #else
  uniform float multiplies;
  vec4 effect(vec4 color, Image page, vec2 uv, vec2 screen) {
    vec4 texel = Texel(page, uv);
    vec4 result = color.a * vec4(texel.rgb * color.rgb + (texel.a - texel.rgb) * dark, texel.a);
    // LÖVE's multiply mode ignores alpha, so clear parts are made white.
    return result + multiplies * (1.0 - result.a);
  }
  #endif
]])

-- Each of a draw list's arrays goes to a mesh of its own, and the first draws with them all.
local MOST_VERTICES = 65535
local streams = {
  { array = "positions", bytes = 8, format = { "VertexPosition", "float", 2 } },
  { array = "uvs", bytes = 8, format = { "VertexTexCoord", "float", 2 } },
  { array = "colors", bytes = 4, format = { "VertexColor", "byte", 4 } },
  { array = "dark_colors", bytes = 4, format = { "DarkColor", "byte", 4 } },
}
for _, stream in ipairs(streams) do
  stream.mesh = love.graphics.newMesh({ stream.format }, MOST_VERTICES, "triangles", "stream")
  streams[1].mesh:attachAttribute(stream.format[1], stream.mesh)
end

local buffer = love.data.newByteData(8 * MOST_VERTICES)

-- A copy of some items of a C array, as data that LÖVE takes.
local function slice(array, first, count, bytes)
  if buffer:getSize() < count * bytes then
    buffer = love.data.newByteData(count * bytes)
  end
  ffi.copy(buffer:getFFIPointer(), ffi.cast("const char*", array) + first * bytes, count * bytes)
  return love.data.newDataView(buffer, 0, count * bytes)
end

local BLEND_MODES = { [0] = "alpha", "add", "multiply", "screen" }
local list = ffi.new("ButaiDrawList", { size = ffi.sizeof("ButaiDrawList") })

local function draw(puppet)
  check(C.butai_puppet_draw_list(puppet, list))
  local mesh = streams[1].mesh
  love.graphics.push("all")
  love.graphics.setShader(shader)
  shader:send("hasDark", list.dark_colors ~= nil and 1 or 0)
  for i = 0, list.batch_count - 1 do
    local batch = list.batches[i]
    for _, stream in ipairs(streams) do
      if list[stream.array] ~= nil then
        stream.mesh:setVertices(slice(list[stream.array], batch.first_vertex, batch.vertex_count, stream.bytes))
      end
    end
    mesh:setVertexMap(slice(list.indices, batch.first_index, batch.index_count, 2), "uint16")
    mesh:setTexture(textures[batch.rig][batch.page])
    shader:send("multiplies", batch.blend == C.BUTAI_BLEND_MULTIPLY and 1 or 0)
    love.graphics.setBlendMode(BLEND_MODES[batch.blend], "premultiplied")
    love.graphics.draw(mesh)
  end
  love.graphics.pop()
end

return { C = C, check = check, loadRig = loadRig, draw = draw }
