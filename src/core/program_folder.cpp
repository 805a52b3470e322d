#include "butai/core/path.hpp"

#include <cstdint>
#include <string>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace butai::path {

std::string programFolder() {
#if defined(_WIN32)
  constexpr DWORD kLongestPath = 32768;
  std::wstring name(kLongestPath, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), kLongestPath));
  return folder(fromNative(name));
#elif defined(__EMSCRIPTEN__)
  return "/";
#else
#if defined(__APPLE__)
  std::uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  std::string name(size, '\0');
  _NSGetExecutablePath(name.data(), &size);
#else
  const std::string name = "/proc/self/exe";
#endif
  std::error_code problem;
  return folder(fromNative(std::filesystem::canonical(name.c_str(), problem)));
#endif
}

}  // namespace butai::path
