#include "archive/zip_file.hpp"

#include "butai/core/internal/text.hpp"

namespace butai::archive {

std::string causeOf(zip_error_t* problem) { return lowerAscii(zip_error_strerror(problem)); }

Result<ZipFile> openZip(const std::string& file, int flags) {
  int code = ZIP_ER_OK;
  if (ZipFile zip(zip_open(file.c_str(), flags, &code), zip_discard); zip) return zip;
  if (code == ZIP_ER_NOENT) return failure({.code = ErrorCode::NotFound, .file = file, .cause = "no such file"});
  zip_error_t problem;
  zip_error_init_with_code(&problem, code);
  const std::string cause = causeOf(&problem);
  zip_error_fini(&problem);
  if (code == ZIP_ER_OPEN || code == ZIP_ER_READ || code == ZIP_ER_OPNOTSUPP) {
    return failure({.code = ErrorCode::ReadFailed, .file = file, .cause = "cannot read: " + cause});
  }
  return failure(
      {.file = file, .cause = "the archive is damaged or cut off: " + cause, .remedy = "download it or pack it again"});
}

}  // namespace butai::archive
