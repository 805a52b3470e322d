#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// Paths are UTF-8 text on every system. Both '/' and '\' separate folders; results use '/'.
namespace butai::path {

/// The system's form of a path, for std::filesystem and file streams.
[[nodiscard]] std::filesystem::path toNative(std::string_view path);
[[nodiscard]] std::string fromNative(const std::filesystem::path& path);

/// "a/b.png" gives "a"; "b.png" gives "".
[[nodiscard]] std::string folder(std::string_view path);
/// "a/b.png" gives "b.png".
[[nodiscard]] std::string_view fileName(std::string_view path);
/// "a/b.skel.bytes" gives "b.skel".
[[nodiscard]] std::string_view stem(std::string_view path);
/// "a/b.PNG" gives ".png": always in lower case.
[[nodiscard]] std::string extension(std::string_view path);

/// Whether it begins at a root or a drive, as either system writes them.
[[nodiscard]] bool isAbsolute(std::string_view path);
/// Removes "." parts, doubled separators and the ".." parts that have a folder to cancel.
[[nodiscard]] std::string normalized(std::string_view path);
/// `relative` within `folder`, normalized. An absolute `relative` stays as it is.
[[nodiscard]] std::string join(std::string_view folder, std::string_view relative);
/// `path` within the working directory.
[[nodiscard]] std::string absolute(std::string_view path);
/// The folder that holds the running program.
[[nodiscard]] std::string programFolder();
/// The relative path from `folder` to `path`, which `join` undoes. It is absolute if they are on different drives.
[[nodiscard]] std::string relative(std::string_view folder, std::string_view path);

}  // namespace butai::path
