#include "view/gui.hpp"

#include <algorithm>
#include <set>

#include <glm/common.hpp>

#include "butai/core/pixels.hpp"
#include "butai/scene/canvas.hpp"
#include "butai/scene/scene.hpp"
#include "butai/text/font.hpp"

namespace butai::tool {
namespace {

constexpr float kGuiFontSize = 15;

/// What editing a line of text needs. Tab is left out, since the viewer has a use for it.
constexpr auto kGuiKeys = std::to_array<std::pair<Key, ImGuiKey>>({{Key::Left, ImGuiKey_LeftArrow},
                                                                   {Key::Right, ImGuiKey_RightArrow},
                                                                   {Key::Home, ImGuiKey_Home},
                                                                   {Key::End, ImGuiKey_End},
                                                                   {Key::Delete, ImGuiKey_Delete},
                                                                   {Key::Backspace, ImGuiKey_Backspace},
                                                                   {Key::Enter, ImGuiKey_Enter},
                                                                   {Key::NumpadEnter, ImGuiKey_KeypadEnter},
                                                                   {Key::Escape, ImGuiKey_Escape},
                                                                   {Key::A, ImGuiKey_A},
                                                                   {Key::C, ImGuiKey_C},
                                                                   {Key::V, ImGuiKey_V},
                                                                   {Key::X, ImGuiKey_X},
                                                                   {Key::Z, ImGuiKey_Z}});

void setGuiStyle(ImGuiStyle& style) {
  style.FontSizeBase = kGuiFontSize;
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 5};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ChildRounding = 3;
  style.IndentSpacing = 14;
  style.ScrollbarSize = 12;
  style.SeparatorTextBorderSize = 1;
  style.SeparatorTextPadding = {0, 3};
  const auto paint = [&](std::uint32_t rgb, std::initializer_list<ImGuiCol> parts) {
    const Color color = Color::rgb(rgb);
    for (const ImGuiCol part : parts) style.Colors[part] = {color.r, color.g, color.b, 1};
  };
  paint(0xe6e8ec, {ImGuiCol_Text});
  paint(0x939baa, {ImGuiCol_TextDisabled});
  paint(0x20242c, {ImGuiCol_WindowBg});
  paint(0x171a20, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
  paint(0x2b313c, {ImGuiCol_PopupBg});
  paint(0x333a47, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border});
#if IMGUI_VERSION_NUM >= 19280
  paint(0x333a47, {ImGuiCol_CheckboxSelectedBg});
#endif
  paint(0x465063, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
  paint(0x96521c, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive});
  paint(0xf58a32, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
}

Image premultipliedPart(ImTextureData& data, IVec2 corner, IVec2 size) {
  Image part = Image::filled(size);
  for (int y = 0; y < size.y; ++y) {
    std::copy_n(static_cast<const Rgba8*>(data.GetPixelsAt(corner.x, corner.y + y)), size.x, &part.at(0, y));
  }
  premultiply(part.pixels);
  return part;
}

}  // namespace

Gui::Gui(Scene& scene) : Node(scene) {
  IMGUI_CHECKVERSION();
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
  setGuiStyle(ImGui::GetStyle());
  addFonts();
}

Gui::~Gui() { ImGui::DestroyContext(); }

void Gui::addFonts() {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.Flags = ImFontFlags_NoLoadError;
  std::set<std::string> tried = {""};
  // Japanese first, whose forms of the Han characters differ from the Chinese; then Latin, Chinese and Korean.
  for (const char32_t sample : {U'あ', U'A', U'汉', U'한'}) {
    const std::string file = Font::installedFileFor(sample);
    Result<Bytes> content = tried.insert(file).second ? diskFiles().read(file) : Bytes();
    if (!content || content->empty()) continue;
    Bytes& kept = fonts_.emplace_back(std::move(*content));
    if (atlas.AddFontFromMemoryTTF(kept.data(), static_cast<int>(kept.size()), 0, &config) != nullptr) {
      config.MergeMode = true;
    }
  }
  if (atlas.Fonts.empty()) atlas.AddFontDefault();
}

void Gui::feedInput() const {
  ImGuiIO& io = ImGui::GetIO();
  const Input& input = scene().input();
  for (const PointerChange& change : input.pointerChanges()) {
    io.AddMousePosEvent(change.position.x, change.position.y);
    if (change.type != PointerChange::Type::Move) io.AddMouseButtonEvent(0, change.type == PointerChange::Type::Down);
  }
  if (!input.hasMouse() && !input.held(Mouse::Left) && input.touches().empty()) io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
  if (input.wheel() != Vec2(0)) io.AddMouseWheelEvent(-input.wheel().x, input.wheel().y);

  // A modifier that came and went within the frame still counts for the frame's keys.
  constexpr std::array kModifiers = {std::tuple(ImGuiMod_Ctrl, Key::LeftControl, Key::RightControl),
                                     std::tuple(ImGuiMod_Shift, Key::LeftShift, Key::RightShift),
                                     std::tuple(ImGuiMod_Super, Key::LeftSystem, Key::RightSystem)};
  for (const auto& [modifier, left, right] : kModifiers) {
    if (input.pressed(left) || input.pressed(right)) io.AddKeyEvent(modifier, true);
  }
  io.AddInputCharactersUTF8(std::string(input.text()).c_str());
  for (const auto& [key, guiKey] : kGuiKeys) {
    if (input.pressed(key)) io.AddKeyEvent(guiKey, true);
    io.AddKeyEvent(guiKey, input.held(key));
  }
  for (const auto& [modifier, left, right] : kModifiers)
    io.AddKeyEvent(modifier, input.held(left) || input.held(right));
}

void Gui::begin(Seconds elapsed) {
  for (const ImTextureID id : std::exchange(borrowed_, {})) textures_.erase(id);
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = toGui(scene().screenSize());
  io.DisplayFramebufferScale = {density_, density_};
  io.DeltaTime = std::max(static_cast<float>(elapsed), 1e-4F);
  feedInput();
  ImGui::NewFrame();
}

void Gui::end() {
  ImGui::Render();
  if (ImGui::GetMouseCursor() == ImGuiMouseCursor_ResizeEW)
    scene().input().requestCursor(CursorShape::ResizeHorizontal);
  if (ImGui::GetMouseCursor() == ImGuiMouseCursor_ResizeNS) scene().input().requestCursor(CursorShape::ResizeVertical);
  for (ImTextureData* data : ImGui::GetPlatformIO().Textures) updateTexture(*data);
}

ImTextureID Gui::borrow(const Texture& texture) {
  textures_[++lastId_] = texture;
  return borrowed_.emplace_back(lastId_);
}

void Gui::updateTexture(ImTextureData& data) {
  if (data.Status == ImTextureStatus_WantCreate) {
    textures_[++lastId_] = Texture(premultipliedPart(data, {0, 0}, {data.Width, data.Height}), {.premultiplied = true});
    data.SetTexID(lastId_);
    data.SetStatus(ImTextureStatus_OK);
  } else if (data.Status == ImTextureStatus_WantUpdates) {
    const IVec2 corner(data.UpdateRect.x, data.UpdateRect.y);
    textures_[data.TexID].write(corner, premultipliedPart(data, corner, {data.UpdateRect.w, data.UpdateRect.h}));
    data.SetStatus(ImTextureStatus_OK);
  } else if (data.Status == ImTextureStatus_WantDestroy && data.UnusedFrames > 0) {
    textures_.erase(data.TexID);
    data.SetTexID(ImTextureID_Invalid);
    data.SetStatus(ImTextureStatus_Destroyed);
  }
}

void Gui::drawCommand(gfx::Renderer& renderer, const ImDrawList& list, const ImDrawCmd& command) {
  const std::span<const ImDrawIdx> used(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount);
  const auto [first, last] = std::ranges::minmax(used);
  indices_.assign(used.begin(), used.end());
  for (std::uint32_t& index : indices_) index -= first;
  vertices_.clear();
  for (const ImDrawVert& vertex : std::span(list.VtxBuffer.Data + command.VtxOffset + first, last - first + 1)) {
    const auto channel = [&vertex](int shift) { return static_cast<std::uint8_t>(vertex.col >> shift); };
    vertices_.push_back(
        {{vertex.pos.x, vertex.pos.y},
         {vertex.uv.x, vertex.uv.y},
         {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT)}});
  }
  gfx::DrawSettings state = renderer.settings();
  const ImVec4 clip = command.ClipRect;
  state.clip = Rect::between(glm::round(Vec2(clip.x, clip.y) * density_), glm::round(Vec2(clip.z, clip.w) * density_));
  if (state.clip->empty()) return;
  renderer.setSettings(state);
  renderer.drawTriangles({.texture = &textures_[command.GetTexID()]}, {}, vertices_, indices_);
}

void Gui::draw(Canvas& canvas) {
  gfx::Renderer& renderer = canvas.renderer();
  density_ = static_cast<float>(renderer.target().size().y) / scene().screenSize().y;
  const ImDrawData* data = ImGui::GetDrawData();
  if (data == nullptr) return;
  const gfx::DrawSettings before = renderer.settings();
  for (const ImDrawList* list : data->CmdLists) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      if (command.ElemCount > 0) drawCommand(renderer, *list, command);
    }
  }
  renderer.setSettings(before);
}

}  // namespace butai::tool
