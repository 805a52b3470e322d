// The environment, the languages and the failure to start. web/page/system.js is the other side.

#include "app/system.hpp"

#include <cstdlib>
#include <utility>

#include "butai/core/internal/page.hpp"

namespace butai {

/// Leaves `answer` empty after the last.
BUTAI_FROM_PAGE("system", "language") void pageLanguage(int index, std::string* answer);
BUTAI_FROM_PAGE("system", "cannotStart") void pageCannotStart(const char* reason, std::size_t size);

/// How an import answers with text.
BUTAI_FOR_PAGE("butai_assign") void assignForPage(std::string* answer, const char* text, std::size_t size) {
  answer->assign(text, size);
}

/// Takes NAME=VALUE.
BUTAI_FOR_PAGE("butai_set_variable") void setVariableForPage(const char* text, std::size_t size) {
  const std::string entry(text, size);
  const std::size_t equals = entry.find('=');
  setenv(entry.substr(0, equals).c_str(), entry.substr(equals + 1).c_str(), 1);
}

std::string environmentVariable(const char* name) {
  const char* found = std::getenv(name);
  return found != nullptr ? found : "";
}

std::vector<std::string> systemLanguages() {
  std::vector<std::string> tags;
  for (int i = 0;; ++i) {
    std::string tag;
    pageLanguage(i, &tag);
    if (tag.empty()) return tags;
    tags.push_back(std::move(tag));
  }
}

void reportStartFailure(const std::string& /*title*/, const Error& error, bool /*isWatched*/) {
  const std::string reason = error.message();
  pageCannotStart(reason.data(), reason.size());
}

}  // namespace butai
