#include "rig_c/calls.hpp"

#include <cmath>
#include <string>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/rig/crowd.hpp"

namespace butai::capi {
namespace {

/// Thrown once the failure has been recorded.
struct Recorded : std::exception {};

struct LastFailure {
  std::int32_t status = BUTAI_OK;
  const char* message = "";
  std::string storage, warning;
};

LastFailure& lastFailure() {
  thread_local LastFailure failure;
  return failure;
}

void record(ButaiStatus status, std::string_view message) {
  LastFailure& last = lastFailure();
  last.storage = message;
  last.message = last.storage.c_str();
  last.status = status;
}

ButaiStatus statusOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::NotFound:
      return BUTAI_ERROR_NOT_FOUND;
    case ErrorCode::ReadFailed:
      return BUTAI_ERROR_READ_FAILED;
    case ErrorCode::Malformed:
      return BUTAI_ERROR_MALFORMED;
    case ErrorCode::Unsupported:
      return BUTAI_ERROR_UNSUPPORTED;
    case ErrorCode::LimitExceeded:
      return BUTAI_ERROR_LIMIT_EXCEEDED;
    case ErrorCode::UnknownName:
      return BUTAI_ERROR_UNKNOWN_NAME;
    case ErrorCode::InvalidArgument:
      return BUTAI_ERROR_INVALID_ARGUMENT;
    default:
      return BUTAI_ERROR_INTERNAL;
  }
}

/// Throws if there is no memory for the message, or the exception is of no known type.
void recordWithMessage() {
  try {
    throw;
  } catch (const Recorded&) {
    return;
  } catch (const Failure& failure) {
    record(statusOf(failure.error.code), failure.error.message());
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    record(BUTAI_ERROR_INTERNAL, error.what());
  }
}

}  // namespace

void refuse(ButaiStatus status, std::string_view message) {
  record(status, message);
  throw Recorded();
}

void refuseValue(std::string_view what, double value) {
  refuse(BUTAI_ERROR_INVALID_ARGUMENT, fmt::format("{} cannot be {}", what, fmt::to_string(value)));
}

void refuseNull(std::string_view what) { refuse(BUTAI_ERROR_INVALID_ARGUMENT, fmt::format("{} cannot be null", what)); }

void passOnFailure(std::int32_t value) {
  if (value < 0 && value == lastFailure().status) throw Recorded();
}

std::int32_t recordException() noexcept {
  LastFailure& last = lastFailure();
  try {
    recordWithMessage();
  } catch (const std::bad_alloc&) {
    last.status = BUTAI_ERROR_LIMIT_EXCEEDED;
    last.message = "out of memory";
  } catch (...) {
    last.status = BUTAI_ERROR_INTERNAL;
    last.message = "an unknown exception";
  }
  return last.status;
}

const char* keepWarning(std::string_view message) { return lastFailure().warning.assign(message).c_str(); }

std::string_view requiredText(const char* text, std::string_view what) { return &required(text, what); }

std::size_t indexIn(std::size_t count, std::int32_t index, std::string_view kind) {
  if (index >= 0 && static_cast<std::size_t>(index) < count) return index;
  passOnFailure(index);
  refuse(BUTAI_ERROR_UNKNOWN_NAME, fmt::format("no {} number {}: there are {}", kind, index, count));
}

int choiceOf(double value, int last, std::string_view what) {
  if (!(value >= 0 && value <= last) || value != std::floor(value)) refuseValue(what, value);
  return static_cast<int>(value);
}

bool flagOf(double value) {
  if (std::isnan(value)) refuseValue("a flag", value);
  return value != 0;
}

void checkStructSize(std::uint32_t size, std::size_t least, std::string_view what) {
  // No struct will grow so large, so more than this is a size that was never set.
  constexpr std::uint32_t kMostBytes = 1024;
  if (size < least || size > kMostBytes) {
    refuse(BUTAI_ERROR_INVALID_ARGUMENT,
           fmt::format("the size of {} is {}: set it to the struct's sizeof, {}", what, size, least));
  }
}

extern "C" {

int32_t butai_api_version(void) { return BUTAI_API_VERSION; }

const char* butai_simd_target(void) {
  return call([] {
    static const std::string kName(simdTarget());
    return kName.c_str();
  });
}

const char* butai_last_error(void) { return lastFailure().message; }
int32_t butai_last_status(void) { return lastFailure().status; }
}

}  // namespace butai::capi
