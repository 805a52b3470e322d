#pragma once

#include <string>

#include "butai/core/internal/failure.hpp"

namespace butai {

/// Within a `catch (...)` around a game's own code: whatever that threw, as an Error.
[[nodiscard]] inline Error thrownError() {
  const auto because = [](std::string cause) {
    return Error{.code = ErrorCode::ReadFailed, .cause = std::move(cause)};
  };
  try {
    throw;
  } catch (const Failure& thrown) {
    return thrown.error;
  } catch (const Error& thrown) {
    return thrown;
  } catch (const tl::bad_expected_access<Error>& thrown) {
    return thrown.error();
  } catch (const std::exception& thrown) {
    return because(thrown.what());
  } catch (const std::string& thrown) {
    return because(thrown);
  } catch (const char* thrown) {
    return because(thrown != nullptr ? thrown : "a null pointer was thrown");
  } catch (...) {
    return because("something other than a std::exception was thrown");
  }
}

}  // namespace butai
