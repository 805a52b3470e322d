#pragma once

#include <bit>
#include <cmath>
#include <string>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include "model/read/fbx/records.hpp"

namespace butai::test {

/// Writes small ASCII FBX files. Each call returns the new object's id.
struct FbxWriter {
  static constexpr double kTicks = 46186158000;
  static constexpr int kStep = 2, kLinear = 4, kEased = 0x408, kAuto = 0x108;

  std::string settings, objects, connections;
  int lastId = 0, layer = 0;

  static std::string p(std::string_view name, std::string_view numbers) {
    return fmt::format("P: \"{}\", \"\", \"\", \"A\",{}\n", name, numbers);
  }
  void connect(int member, int owner, std::string_view property = {}) {
    connections += property.empty() ? fmt::format("C: \"OO\",{},{}\n", member, owner)
                                    : fmt::format("C: \"OP\",{},{}, \"{}\"\n", member, owner, property);
  }
  int add(std::string_view kind, std::string_view name, std::string_view type, int owner,
          std::string_view properties = {}, std::string_view body = {}, std::string_view feeds = {}) {
    objects += fmt::format("{}: {}, \"{}::{}\", \"{}\" {{\nProperties70: {{\n{}}}\n{}\n}}\n", kind, ++lastId, kind,
                           name, type, properties, body);
    connect(lastId, owner, feeds);
    return lastId;
  }
  int node(std::string_view name, int parent = 0, std::string_view properties = {}) {
    return add("Model", name, "Null", parent, properties);
  }
  /// From (0, 0) to (1, 1).
  int square(int owner, const std::string& layers = {}) {
    return add("Geometry", "", "Mesh", owner, {},
               "Vertices: *12 { a: 0,0,0,1,0,0,1,1,0,0,1,0 }\nPolygonVertexIndex: *4 { a: 0,1,2,-4 }\n" + layers);
  }
  /// The keys that follow are its own.
  int take(std::string_view name, double start = 0, double stop = 1) {
    const int stack = add(
        "AnimationStack", name, "", 0,
        p("LocalStart", fmt::format("{:.0f}", start * kTicks)) + p("LocalStop", fmt::format("{:.0f}", stop * kTicks)));
    layer = add("AnimationLayer", "base", "", stack);
    return stack;
  }
  void keys(int target, std::string_view property, std::string_view channel, std::vector<double> times,
            const std::vector<double>& values, int flags = kLinear, std::string_view data = "0,0,0,0",
            std::string_view more = {}) {
    const int holder = add("AnimationCurveNode", "", "", layer);
    connect(holder, target, property);
    for (double& time : times) time = std::round(time * kTicks);
    add("AnimationCurve", "", "", holder, {},
        fmt::format(
            "KeyTime: {:.0f}\nKeyValueFloat: {}\nKeyAttrFlags: {}\nKeyAttrDataFloat: {}\nKeyAttrRefCount: {}\n{}",
            fmt::join(times, ","), fmt::join(values, ","), flags, data, times.size(), more),
        fmt::format("d|{}", channel));
  }
  [[nodiscard]] std::string text() const {
    return fmt::format(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nGlobalSettings: {{\n"
        "Properties70: {{\n{}}}\n}}\nObjects: {{\n{}}}\nConnections: {{\n{}}}\n",
        settings, objects, connections);
  }
};

/// Respells an ASCII FBX 7 file as a binary one, with compressed arrays.
class FbxPacker {
 public:
  FbxPacker(std::string_view text, int version) : offsetSize_(version >= 7500 ? 8 : 4) {
    model::NumberBudget budget;
    bytes.assign("Kaydara FBX Binary  \0\x1A\0", 23);
    put(static_cast<std::uint64_t>(version), 4);
    putChildren(model::fbx::parseText(text, budget).root);
  }

  std::string bytes;

 private:
  void put(std::uint64_t value, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  }
  void patch(std::size_t at, std::uint64_t value) {
    for (std::size_t i = 0; i < offsetSize_; ++i) bytes[at + i] = static_cast<char>(value >> (8 * i));
  }
  void putChildren(const model::fbx::Record& parent) {
    for (const model::fbx::Record& record : parent.children) {
      const std::size_t start = bytes.size();
      bytes.append(3 * offsetSize_, '\0').append(1, static_cast<char>(record.name.size())).append(record.name);
      const std::size_t values = bytes.size();
      patch(start + offsetSize_, putValues(record));
      patch(start + (2 * offsetSize_), bytes.size() - values);
      if (!record.children.empty()) putChildren(record);
      patch(start, bytes.size());
    }
    bytes.append((3 * offsetSize_) + 1, '\0');
  }
  std::size_t putValues(const model::fbx::Record& record) {
    if (record.texts.empty() && record.numbers.size() > 2) {
      putArray(record);
      return 1;
    }
    for (const double number : record.numbers) {
      const bool whole = number == std::floor(number);
      bytes += whole ? 'L' : 'D';
      put(whole ? static_cast<std::uint64_t>(static_cast<std::int64_t>(number)) : std::bit_cast<std::uint64_t>(number),
          8);
    }
    for (const std::string_view text : record.texts) {
      const std::size_t colons = text.find("::");
      const std::string stored = colons == std::string_view::npos
                                     ? std::string(text)
                                     : fmt::format("{}{}\1{}", text.substr(colons + 2), '\0', text.substr(0, colons));
      bytes += 'S';
      put(stored.size(), 4);
      bytes += stored;
    }
    return record.numbers.size() + record.texts.size();
  }
  void putArray(const model::fbx::Record& record) {
    const bool floatBits = record.name == "KeyAttrDataFloat";
    const std::size_t start = bytes.size();
    for (const double number : record.numbers) {
      put(floatBits ? static_cast<std::uint64_t>(static_cast<std::int64_t>(number))
                    : std::bit_cast<std::uint64_t>(number),
          floatBits ? 4 : 8);
    }
    const Bytes plain(bytes.begin() + static_cast<std::ptrdiff_t>(start), bytes.end());
    bytes.resize(start);
    uLongf size = compressBound(static_cast<uLong>(plain.size()));
    Bytes packed(size);
    compress(packed.data(), &size, plain.data(), static_cast<uLong>(plain.size()));
    bytes += floatBits ? 'f' : 'd';
    for (const std::size_t number : {record.numbers.size(), std::size_t{1}, std::size_t{size}}) put(number, 4);
    bytes += asText(packed).substr(0, size);
  }

  std::size_t offsetSize_;
};

}  // namespace butai::test
