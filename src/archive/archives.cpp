#include "butai/archive/archives.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "archive/zip_file.hpp"
#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"

namespace butai {
namespace {

/// The lock is given up after each, so that a large file on a loader's thread does not hold up the main one.
constexpr std::size_t kInflatedAtOnce = std::size_t{64} << 10;

class OpenArchive {
 public:
  explicit OpenArchive(std::string file)
      : file_(std::move(file)), zip_(valueOrThrow(archive::openZip(file_, ZIP_RDONLY))) {}

  [[nodiscard]] zip_uint64_t count() const { return static_cast<zip_uint64_t>(zip_get_num_entries(zip_.get(), 0)); }

  /// Empty for a folder.
  [[nodiscard]] std::string nameOf(zip_uint64_t index) const {
    const char* stored = zip_get_name(zip_.get(), index, ZIP_FL_ENC_RAW);
    const std::string_view name = stored != nullptr ? stored : "";
    if (firstNonUtf8Line(name) != 0) {
      throw Failure({ErrorCode::Unsupported, file_, withValidUtf8(name, [](char) { return std::string("?"); }),
                     "the name is not UTF-8", "make the archive with butai pack"});
    }
    const std::string parts = '/' + path::folder(std::string(name) + "/x") + '/';
    if (path::isAbsolute(name) || parts.find("/../") != std::string::npos) {
      throw Failure({ErrorCode::Malformed, file_, std::string(name), "the name leads out of the archive",
                     "make the archive with butai pack"});
    }
    return path::fileName(name).empty() ? "" : path::normalized(name);
  }

  [[nodiscard]] Bytes read(zip_uint64_t index, const std::string& name) const {
    const auto damaged = [&](const std::string& cause) {
      return Failure(
          {ErrorCode::Malformed, file_, name, "damaged in the archive: " + cause, "download it or pack it again"});
    };
    std::unique_lock lock(mutex_);
    zip_stat_t stated;
    zip_stat_index(zip_.get(), index, 0, &stated);
    if (stated.size > limits::kFileBytes) {
      throw Failure({ErrorCode::LimitExceeded, file_, name,
                     fmt::format("larger than the limit of {} MiB", limits::kFileBytes >> 20)});
    }
    if (stated.encryption_method != ZIP_EM_NONE ||
        (stated.comp_method != ZIP_CM_STORE && stated.comp_method != ZIP_CM_DEFLATE)) {
      throw Failure({ErrorCode::Unsupported, file_, name,
                     "it is encrypted, or compressed with a method other than Deflate",
                     "make the archive with butai pack"});
    }
    // The checksum is compared only by a read that meets the end, which the spare byte brings about.
    Bytes content(static_cast<std::size_t>(stated.size) + 1);
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(zip_fopen_index(zip_.get(), index, 0), zip_fclose);
    if (!entry) throw damaged(archive::causeOf(zip_get_error(zip_.get())));
    std::size_t filled = 0;
    while (const zip_int64_t taken =
               zip_fread(entry.get(), content.data() + filled, std::min(content.size() - filled, kInflatedAtOnce))) {
      if (taken < 0) throw damaged(archive::causeOf(zip_file_get_error(entry.get())));
      filled += static_cast<std::size_t>(taken);
      lock.unlock();
      lock.lock();
    }
    if (filled != stated.size) throw damaged("its length is not the stated one");
    content.pop_back();
    return content;
  }

 private:
  std::string file_;
  archive::ZipFile zip_;
  mutable std::mutex mutex_;  // libzip lets one thread at a time use an archive.
};

}  // namespace

struct Archives::Impl {
  struct Entry {
    const OpenArchive* archive;
    zip_uint64_t index;
  };

  void add(const std::string& file) {
    const OpenArchive& added = archives.emplace_back(file);
    for (zip_uint64_t index = 0; index < added.count(); ++index) {
      std::string name = added.nameOf(index);
      if (name.empty()) continue;
      // A patch that was made on Windows may spell a name in another case.
      if (const auto earlier = entries.find(names.spelling(name));
          earlier != entries.end() && earlier->second.archive != &added) {
        name = earlier->first;
      }
      names.add(name, Bytes());
      entries.insert_or_assign(std::move(name), Entry{&added, index});
    }
  }

  std::deque<OpenArchive> archives;
  std::map<std::string, Entry> entries;
  MemoryFiles names;  ///< Empty files, for their folders and spellings.
};

Archives::Archives() : impl_(std::make_unique<Impl>()) {}
Archives::~Archives() = default;

Result<std::shared_ptr<const Archives>> Archives::open(const std::vector<std::string>& files) {
  return guarded({}, [&] {
    std::shared_ptr<const Archives> opened(new Archives);
    for (const std::string& file : files) opened->impl_->add(file);
    return opened;
  });
}

Result<Bytes> Archives::read(std::string_view path) const {
  const auto found = impl_->entries.find(path::normalized(spelling(path)));
  if (found == impl_->entries.end()) return impl_->names.read(path);
  return guarded(path, [&] { return found->second.archive->read(found->second.index, found->first); });
}

bool Archives::exists(std::string_view path) const { return impl_->names.exists(path); }
std::vector<std::string> Archives::list(std::string_view folder) const { return impl_->names.list(folder); }
std::vector<std::string> Archives::listFolders(std::string_view folder) const {
  return impl_->names.listFolders(folder);
}
std::string Archives::spelling(std::string_view path) const { return impl_->names.spelling(path); }

}  // namespace butai
