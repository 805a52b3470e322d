#pragma once

#include <string>
#include <string_view>

#include "codegen/markers.hpp"

/// A seal is a comment with a fingerprint of the generated code that follows it, by which edits are noticed.
namespace butai::codegen {

/// Generated code as it was found in a file.
struct FoundCode {
  std::string code;  ///< With a blank line for the seal.
  std::string seal;  ///< The fingerprint; empty if there is none.

  /// Whether it is just as it was generated, apart from formatting.
  [[nodiscard]] bool isIntact() const;
};

/// Splits the content of a region, or a whole build product.
[[nodiscard]] FoundCode unsealed(std::string_view text);

/// The code for a region under its seal. No code needs none.
[[nodiscard]] std::string sealedRegion(const std::string& code, const Line& start);

/// A whole header under a seal that says that it is a build product.
[[nodiscard]] std::string sealedProduct(std::string_view text);

/// The first line of `found`, from 1, that `fresh` does not go on with.
[[nodiscard]] int firstDifference(std::string_view found, std::string_view fresh);

}  // namespace butai::codegen
