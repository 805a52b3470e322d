#include "support/process.hpp"

#include <cstdlib>
#include <stdexcept>

#include "support/files.hpp"

namespace butai::test {
namespace {

/// As sanitizer_settings.cpp sets it.
constexpr int kSanitizerStatus = 86;

std::string shellWord(const std::string& word) {
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + "' ";
}

}  // namespace

Finished runProgram(const std::vector<std::string>& words) {
  const TempFolder folder;
  std::string command;
  for (const std::string& word : words) command += shellWord(word);
  command += "</dev/null >" + shellWord(folder.path("out")) + "2>" + shellWord(folder.path("err"));
  command += "; echo $? >" + shellWord(folder.path("status"));
  if (std::system(command.c_str()) != 0) throw std::runtime_error("cannot run " + command);
  Finished run{std::stoi(readText(folder.path("status"))), readText(folder.path("out")), readText(folder.path("err"))};
  if (run.status == kSanitizerStatus)
    throw std::runtime_error("a sanitizer stopped " + words.front() + ":\n" + run.err);
  return run;
}

}  // namespace butai::test
