#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>

#include <DxLib.h>

namespace butai::dxlib {

/// Text as DxLib's functions take it: wide in a Unicode build, and otherwise as `SetUseCharCodeFormat` chose.
using NativeText = std::basic_string<TCHAR>;

namespace detail {

template <class To, class From>
[[nodiscard]] std::basic_string<To> converted(std::basic_string_view<From> text, int from, int to) {
  // No character grows more than fourfold. The padding stops a cut-off one from taking the terminator with it.
  constexpr std::size_t kWidest = 4;
  std::basic_string<From> source(text);
  source.append(2 * kWidest, From());
  std::basic_string<To> result(source.size() * kWidest, To());
  DxLib::ConvertStringCharCodeFormat(from, source.data(), to, result.data());
  result.resize(std::char_traits<To>::length(result.data()));
  return result;
}

[[nodiscard]] inline int nativeFormat() {
  return std::is_same_v<TCHAR, char> ? DxLib::GetUseCharCodeFormat() : DxLib::Get_wchar_t_CharCodeFormat();
}

}  // namespace detail

/// From Butai's UTF-8, such as an animation's name or an error's message, for `DrawString` and its like.
[[nodiscard]] inline NativeText toNative(std::string_view utf8) {
  return detail::converted<TCHAR>(utf8, DX_CHARCODEFORMAT_UTF8, detail::nativeFormat());
}

/// To UTF-8, for names and paths that go to Butai. Plain `char` text is in DxLib's character code in a multibyte
/// build, and is UTF-8 already in a Unicode build.
[[nodiscard]] inline std::string toUtf8(std::string_view text) {
  if (!std::is_same_v<TCHAR, char> || detail::nativeFormat() == DX_CHARCODEFORMAT_UTF8) return std::string(text);
  return detail::converted<char>(text, detail::nativeFormat(), DX_CHARCODEFORMAT_UTF8);
}
[[nodiscard]] inline std::string toUtf8(std::wstring_view text) {
  return detail::converted<char>(text, DxLib::Get_wchar_t_CharCodeFormat(), DX_CHARCODEFORMAT_UTF8);
}
[[nodiscard]] inline std::string toUtf8(std::u8string_view text) { return {text.begin(), text.end()}; }

/// A path in any of the spellings that `toUtf8` takes, or a std::filesystem::path.
struct Path {
  template <class Text>
    requires requires(const Text& text) { toUtf8(text); } && (!std::is_same_v<Text, std::filesystem::path>)
  Path(const Text& text) : utf8(toUtf8(text)) {}
  Path(const std::filesystem::path& path) : utf8(toUtf8(path.u8string())) {}

  std::string utf8;
};

}  // namespace butai::dxlib
