#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <imgui.h>

#include "butai/core/math.hpp"

/// Names from files are only ever drawn. They are never ImGui's labels or formats, in which "##" and "%" have a
/// meaning.
namespace butai::tool::widgets {

inline constexpr ImU32 kErrorColor = IM_COL32(255, 110, 110, 255);
inline constexpr ImU32 kWarningColor = IM_COL32(255, 205, 100, 255);
inline constexpr ImU32 kAccentColor = IM_COL32(245, 138, 50, 255);
inline constexpr ImU32 kDimColor = IM_COL32(147, 155, 170, 255);
inline constexpr ImU32 kTextColor = IM_COL32(230, 232, 236, 255);

/// Gives what is made during its life ids of its own.
struct Scope {
  explicit Scope(std::size_t number) { ImGui::PushID(static_cast<int>(number)); }
  ~Scope() { ImGui::PopID(); }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
};

/// Begins a window that fills an area and stays there. End it with ImGui::End.
void beginPanel(const char* id, const Rect& area, ImGuiWindowFlags flags = 0);

/// Text that wraps at the window's edge.
void paragraph(std::string_view text, ImU32 color = kTextColor);
/// A line of a list, with a dim note at its right. True when it is clicked.
bool row(std::string_view text, bool selected, std::string_view note = {});
/// A row that unfolds. If it gives true, draw what is inside and call ImGui::TreePop.
bool beginFolder(std::string_view name, std::string_view note, bool beginsOpen);
/// The most that a row has lacked to show its text whole, since this was last set to 0.
[[nodiscard]] float& missingWidth();
/// Of a list's rows, which have one height, draws those in sight, each in a Scope.
void visibleRows(std::size_t count, const std::function<void(std::size_t)>& drawRow);
/// The height of a list that shows this many rows.
[[nodiscard]] float listHeight(std::size_t rows);
[[nodiscard]] float widthOf(std::string_view text);
/// A tick box before a row. True when it is changed.
bool tick(bool& ticked);
/// A name at the left and a value at the right.
void figure(std::string_view name, std::string_view value);
/// A dim name, before a widget that fills the rest of the line.
void caption(const char* name);
/// A button that is lit while it is on. True when it is clicked.
bool toggle(const char* label, bool on, float width);
/// The width of each of some widgets that share the rest of a line.
[[nodiscard]] float shareOf(int count);
/// A field of the present item width. True when Enter is pressed in it.
bool field(const char* id, const char* hint, std::string& text);
/// Whether a name holds what was typed in a search field.
[[nodiscard]] bool matches(std::string_view name, std::string_view search);

}  // namespace butai::tool::widgets
