#include "model/read/gltf/buffers.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "butai/core/internal/base64.hpp"
#include "butai/core/internal/number.hpp"
#include "model/read/json_values.hpp"

namespace butai::model::gltf {
namespace {

using json::Value;

std::size_t sizeOf(Value value) { return value ? naturalOf(value) : 0; }

/// Calls `visit` with a zero of the C++ type that a glTF component type names.
template <class Visit>
void withComponentType(Value type, Visit visit) {
  switch (type.integer()) {
    case 5120:
      return visit(std::int8_t{});
    case 5121:
      return visit(std::uint8_t{});
    case 5122:
      return visit(std::int16_t{});
    case 5123:
      return visit(std::uint16_t{});
    case 5125:
      return visit(std::uint32_t{});
    case 5126:
      return visit(float{});
    default:
      type.fail(fmt::format("{} is not a component type", type.integer()));
  }
}

/// Where `count` elements of `width` numbers lie within a view.
struct AccessorLayout {
  Value holder;  ///< Has the byte offset, and is blamed for faults.
  Value componentType;
  std::size_t count = 0;
  std::size_t width = 1;
  std::size_t stride = 0;  ///< 0 if the elements are packed.
  bool normalized = false;
};

template <class T>
std::vector<T> unpack(ByteView view, const AccessorLayout& layout) {
  std::vector<T> numbers;
  withComponentType(layout.componentType, [&]<class Stored>(Stored stored) {
    const std::size_t offset = sizeOf(layout.holder["byteOffset"]);
    const std::size_t element = layout.width * sizeof(Stored);
    const std::size_t stride = layout.stride != 0 ? layout.stride : element;
    if (layout.count == 0) return;
    const std::uint64_t end = offset + (std::uint64_t{layout.count - 1} * stride) + element;
    if (end > view.size()) layout.holder.fail(fmt::format("it needs {} bytes, and its view has {}", end, view.size()));
    if (std::is_integral_v<T> && std::is_signed_v<Stored>) layout.componentType.fail("expected an unsigned type");

    numbers.reserve(layout.count * layout.width);
    for (std::size_t i = 0; i < layout.count * layout.width; ++i) {
      std::memcpy(&stored, &view[offset + (i / layout.width * stride) + (i % layout.width * sizeof(Stored))],
                  sizeof(Stored));
      auto number = static_cast<T>(+stored);
      if constexpr (std::is_floating_point_v<T> && std::is_integral_v<Stored>) {
        if (layout.normalized) {
          number = std::max(number / static_cast<T>(std::numeric_limits<Stored>::max()), static_cast<T>(-1));
        }
      }
      numbers.push_back(number);
    }
  });
  return numbers;
}

}  // namespace

Index indexInto(Value reference, std::size_t count, std::string_view kind) {
  const std::size_t index = sizeOf(reference.required());
  if (index >= count) reference.fail(fmt::format("there is no number {} among the {} {}", index, count, kind));
  return static_cast<Index>(index);
}

Value follow(Value root, std::string_view list, Value reference) {
  const auto elements = root[list].elements();
  return elements[indexInto(reference, elements.size(), list)];
}

std::optional<Bytes> dataOf(Value uri) {
  const std::string_view text = uri.text();
  if (!text.starts_with("data:")) return std::nullopt;
  constexpr std::string_view kMarker = ";base64,";
  const std::size_t marker = text.find(kMarker);
  if (marker == std::string_view::npos) uri.fail("a data URI must be in base64");

  std::optional<Bytes> bytes = fromBase64(text.substr(marker + kMarker.size()));
  if (!bytes) uri.fail("the data is not base64");
  return bytes;
}

std::string pathOf(Value uri) {
  const std::string_view text = uri.text();
  std::string path;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool mayEscape = text[i] == '%' && i + 2 < text.size();
    const auto byte = mayEscape ? parseNumber<std::uint8_t>(text.substr(i + 1, 2), 16) : std::nullopt;
    path += byte ? static_cast<char>(*byte) : text[i];
    if (byte) i += 2;
  }
  return path;
}

Buffers::Buffers(Value root, const Source& source, ByteView binary)
    : root_(root), source_(source), binary_(binary), loaded_(root["buffers"].elements().size()) {}

ByteView Buffers::buffer(Value reference) {
  const Value uri = follow(root_, "buffers", reference)["uri"];
  if (!uri) return binary_;
  std::optional<Bytes>& bytes = loaded_[sizeOf(reference)];
  if (bytes) return *bytes;
  bytes = dataOf(uri);
  if (!bytes) {
    const std::string found = locate(source_, pathOf(uri));
    if (found.empty()) {
      uri.fail(fmt::format("the buffer \"{}\" is missing", pathOf(uri)), ErrorCode::NotFound,
               "put it beside the model");
    }
    bytes = valueOrThrow(source_.files.read(found));
  }
  budget_.spend(bytes->size() / 4);
  return *bytes;
}

ByteView Buffers::view(Value reference) {
  const Value view = follow(root_, "bufferViews", reference);
  const ByteView bytes = buffer(view["buffer"]);
  const std::size_t offset = sizeOf(view["byteOffset"]);
  const std::size_t length = sizeOf(view["byteLength"].required());
  if (offset + length > bytes.size()) {
    view.fail(fmt::format("it needs {} bytes, and its buffer has {}", offset + length, bytes.size()));
  }
  return bytes.subspan(offset, length);
}

std::size_t Buffers::width(Value reference) const {
  const Value type = follow(root_, "accessors", reference)["type"];
  const std::string_view name = type.text();
  if (name == "SCALAR") return 1;
  if (name == "MAT4") return 16;
  if (name != "VEC2" && name != "VEC3" && name != "VEC4") type.fail(fmt::format("\"{}\" has no use here", name));
  return static_cast<std::size_t>(name[3] - '0');
}

template <class T>
std::vector<T> Buffers::numbers(Value reference, std::size_t width) {
  const Value accessor = follow(root_, "accessors", reference);
  if (this->width(reference) != width) reference.fail(fmt::format("expected an accessor of {} numbers each", width));
  AccessorLayout layout{accessor, accessor["componentType"], sizeOf(accessor["count"].required()), width};
  layout.normalized = accessor["normalized"].flag(false);
  budget_.spend(layout.count * width);

  std::vector<T> result;
  if (const Value stored = accessor["bufferView"]) {
    layout.stride = sizeOf(follow(root_, "bufferViews", stored)["byteStride"]);
    result = unpack<T>(view(stored), layout);
  } else {
    result.resize(layout.count * width);
  }

  if (const Value sparse = accessor["sparse"]) {
    const std::size_t changes = sizeOf(sparse["count"]);
    if (changes > layout.count) sparse["count"].fail("there are more changes than elements");
    const Value indices = sparse["indices"];
    const Value values = sparse["values"];
    const auto where = unpack<std::uint32_t>(view(indices["bufferView"]), {indices, indices["componentType"], changes});
    const auto what =
        unpack<T>(view(values["bufferView"]), {values, layout.componentType, changes, width, 0, layout.normalized});
    for (std::size_t i = 0; i < changes; ++i) {
      if (where[i] >= layout.count) indices.fail(fmt::format("there is no element {}", where[i]));
      std::copy_n(&what[i * width], width, &result[where[i] * width]);
    }
  }
  return result;
}

template std::vector<float> Buffers::numbers(Value, std::size_t);
template std::vector<std::uint32_t> Buffers::numbers(Value, std::size_t);

}  // namespace butai::model::gltf
