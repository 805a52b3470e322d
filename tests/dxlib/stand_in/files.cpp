// The stand-in's text and files.

#include <algorithm>
#include <cstring>
#include <string_view>

#include "recording.hpp"

namespace {

using stand_in::dx;

struct Letter {
  std::string_view utf8;
  std::string_view shiftJis;
  wchar_t wide;
};

/// All that it knows beyond ASCII. In Shift-JIS the first two end in the byte of a backslash, and the last is missing.
constexpr std::array<Letter, 5> kLetters = {{{"表", "\x95\x5C", 0x8868},
                                             {"ソ", "\x83\x5C", 0x30BD},
                                             {"舞", "\x95\x91", 0x821E},
                                             {"台", "\x91\xE4", 0x53F0},
                                             {"한", "?", 0xD55C}}};

std::string_view spelling(const Letter& letter, int format) {
  return format == DX_CHARCODEFORMAT_UTF8 ? letter.utf8 : letter.shiftJis;
}

std::wstring widened(const void* text, int format) {
  if (format == DX_CHARCODEFORMAT_UTF16LE) return static_cast<const wchar_t*>(text);
  std::wstring wide;
  for (std::string_view rest = static_cast<const char*>(text); !rest.empty();) {
    const auto letter = std::ranges::find_if(
        kLetters, [&](const Letter& known) { return rest[0] != '?' && rest.starts_with(spelling(known, format)); });
    wide += letter != kLetters.end() ? letter->wide : static_cast<wchar_t>(static_cast<unsigned char>(rest[0]));
    rest.remove_prefix(letter != kLetters.end() ? spelling(*letter, format).size() : 1);
  }
  return wide;
}

std::string narrowed(const std::wstring& wide, int format) {
  std::string text;
  for (const wchar_t c : wide) {
    const auto letter = std::ranges::find(kLetters, c, &Letter::wide);
    text += letter != kLetters.end() ? spelling(*letter, format) : std::string(1, c < 128 ? static_cast<char>(c) : '?');
  }
  return text;
}

int textFormat() { return sizeof(TCHAR) == 1 ? dx.charCode : DX_CHARCODEFORMAT_UTF16LE; }

std::string utf8Of(const TCHAR* text) { return narrowed(widened(text, textFormat()), DX_CHARCODEFORMAT_UTF8); }

std::string archiveName(const TCHAR* path) {
  std::string name = utf8Of(path);
  std::ranges::replace(name, '\\', '/');
  return name;
}

}  // namespace

int DxLib::GetUseCharCodeFormat() { return dx.charCode; }
int DxLib::SetUseCharCodeFormat(int format) { return dx.charCode = format, 0; }
int DxLib::Get_wchar_t_CharCodeFormat() { return DX_CHARCODEFORMAT_UTF16LE; }

int DxLib::ConvertStringCharCodeFormat(int from, const void* text, int to, void* result) {
  const auto put = [&](const auto& string) {
    std::memcpy(result, string.c_str(), (string.size() + 1) * sizeof(string[0]));
    return 0;
  };
  return to == DX_CHARCODEFORMAT_UTF16LE ? put(widened(text, from)) : put(narrowed(widened(text, from), to));
}

int DxLib::DrawString(int /*x*/, int /*y*/, const TCHAR* text, unsigned int /*color*/) {
  dx.strings.push_back(utf8Of(text));
  return 0;
}

int DxLib::GetUseASyncLoadFlag() { return dx.async; }
int DxLib::SetUseASyncLoadFlag(int flag) { return dx.async = flag, 0; }

int DxLib::FileRead_open(const TCHAR* path, int /*async*/) {
  const auto found = dx.archive.find(archiveName(path));
  if (found == dx.archive.end()) return 0;
  dx.files[++dx.lastHandle] = found->second;
  return dx.lastHandle;
}

LONGLONG DxLib::FileRead_size(const TCHAR* path) {
  const auto found = dx.archive.find(archiveName(path));
  return found != dx.archive.end() ? static_cast<LONGLONG>(found->second.size()) : -1;
}

int DxLib::FileRead_read(void* buffer, int size, int file) {
  if (dx.async != FALSE) return 0;
  return static_cast<int>(dx.files.at(file).copy(static_cast<char*>(buffer), static_cast<std::size_t>(size)));
}

int DxLib::FileRead_close(int file) { return dx.files.erase(file) == 1 ? 0 : -1; }

DWORD_PTR DxLib::FileRead_findFirst(const TCHAR* pattern, FILEINFO* found) {
  const std::string wanted = archiveName(pattern);
  const std::string folder = wanted.substr(0, wanted.find('*'));
  std::vector<std::string> names;
  for (const auto& [name, content] : dx.archive) {
    if (name.starts_with(folder) && name.find('/', folder.size()) == std::string::npos) {
      names.push_back(name.substr(folder.size()));
    }
  }
  if (names.empty()) return static_cast<DWORD_PTR>(-1);
  dx.searches[++dx.lastHandle] = names;
  FileRead_findNext(static_cast<DWORD_PTR>(dx.lastHandle), found);
  return static_cast<DWORD_PTR>(dx.lastHandle);
}

int DxLib::FileRead_findNext(DWORD_PTR search, FILEINFO* found) {
  std::vector<std::string>& names = dx.searches.at(static_cast<int>(search));
  if (names.empty()) return -1;
  ConvertStringCharCodeFormat(DX_CHARCODEFORMAT_UTF8, names.back().c_str(), textFormat(), found->Name);
  found->DirFlag = FALSE;
  names.pop_back();
  return 0;
}

int DxLib::FileRead_findClose(DWORD_PTR search) { return dx.searches.erase(static_cast<int>(search)) == 1 ? 0 : -1; }
