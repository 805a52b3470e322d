#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "butai/core/color.hpp"
#include "butai/core/error.hpp"
#include "butai/core/files.hpp"
#include "butai/core/name_or_index.hpp"
#include "butai/core/time.hpp"
#include "butai/rig/atlas.hpp"

namespace butai {

namespace rig {
struct RigData;
}

/// How a rig is read.
struct RigOptions {
  /// The atlas's path. By default it is looked for beside the skeleton.
  std::string atlas = {};
  /// Multiplies every length while loading.
  float scale = 1;
  /// Overrides what the atlas says, or does not say, about its pages.
  std::optional<bool> premultiplied = {};
  /// Load even if the atlas lacks regions. Those draw from an added last page whose `path` is empty.
  bool allowMissingRegions = false;
  /// Where the files come from; the disk by default. It is used only while loading.
  const FileSource* files = nullptr;
  /// Told when a puppet of this rig is given an unknown name or an invalid number, and so does nothing.
  /// By default the message goes to stderr.
  std::function<void(const Error&)> onMisuse = {};
  /// Its puppets give the same bits on every processor and in a browser, for replays and lockstep games. They are
  /// slower where the processor has AVX2 or NEON.
  bool portable = false;
};

/// An entry of `Rig::animations()`.
struct AnimationInfo {
  std::string name = {};
  Seconds duration = {};
};

/// An entry of `Rig::skins()`.
struct SkinInfo {
  std::string name = {};
};

/// An entry of `Rig::bones()`.
struct BoneInfo {
  std::string name = {};
  std::optional<std::size_t> parent = {};  ///< Always earlier in the list.
  float length = 0;
};

/// An entry of `Rig::slots()`.
struct SlotInfo {
  std::string name = {};
  std::size_t bone = 0;
  Blend blend = Blend::Normal;
  bool hasDark = false;
};

/// The kinds of constraint, as the editor names them.
enum class ConstraintKind : std::uint8_t { Ik, Transform, Path, Physics, Slider };

/// An entry of `Rig::constraints()`.
struct ConstraintInfo {
  std::string name = {};
  ConstraintKind kind = ConstraintKind::Ik;
};

/// The kinds of attachment. A linked mesh counts as a Mesh.
enum class AttachmentKind : std::uint8_t { Region, Mesh, BoundingBox, Path, Point, Clipping };

/// An entry of `Rig::attachments()`. `skin` and `slot` are places in those lists.
struct AttachmentInfo {
  std::string key = {};   ///< What animations and `Slot::setAttachment` call it.
  std::string name = {};  ///< Its own name.
  AttachmentKind kind = AttachmentKind::Region;
  std::size_t skin = 0;
  std::size_t slot = 0;
  std::size_t vertexCount = 0;
};

/// The values of an event that an animator defined or keyed.
struct EventInfo {
  std::string name = {};
  int intValue = 0;
  float floatValue = 0;
  std::string stringValue = {};
  std::string audio = {};  ///< A sound's path, if the event names one.
  float volume = 1;
  float balance = 0;
};

/// A Spine skeleton with its atlas: everything that puppets share. It cannot change, so any thread may use it.
/// Copies are cheap and share the data.
class Rig {
 public:
  /// Reads a JSON or binary export of Spine 1.x to 4.3. The format and version are told from the content.
  [[nodiscard]] static Result<Rig> load(std::string_view path, const RigOptions& options = {});

  /// The same from memory. Nothing is kept of the arguments. `name` stands for the file in messages.
  [[nodiscard]] static Result<Rig> fromMemory(ByteView skeleton, std::string_view atlasText,
                                              const RigOptions& options = {}, std::string_view name = "skeleton");
  [[nodiscard]] static Result<Rig> fromMemory(ByteView skeleton, const Atlas& atlas, const RigOptions& options = {},
                                              std::string_view name = "skeleton");

  /// Whether a file's content is meant to be a Spine skeleton, of any version and in any condition.
  [[nodiscard]] static bool recognizes(ByteView content);

  /// The files that it was read from.
  [[nodiscard]] const std::string& path() const;
  [[nodiscard]] const std::string& atlasPath() const;
  /// The version of the editor that exported it, such as "4.2.22".
  [[nodiscard]] const std::string& version() const;
  [[nodiscard]] bool binary() const;
  /// See `RigOptions::portable`.
  [[nodiscard]] bool portable() const;
  /// What was odd about the files, but no reason to refuse them.
  [[nodiscard]] std::span<const Error> warnings() const;

  /// What it holds. A place in one of these lists serves wherever a name does.
  [[nodiscard]] std::span<const AtlasPage> pages() const;
  [[nodiscard]] std::span<const AnimationInfo> animations() const;
  [[nodiscard]] std::span<const SkinInfo> skins() const;
  [[nodiscard]] std::span<const BoneInfo> bones() const;
  [[nodiscard]] std::span<const SlotInfo> slots() const;
  /// In the order in which they run.
  [[nodiscard]] std::span<const ConstraintInfo> constraints() const;
  [[nodiscard]] std::span<const AttachmentInfo> attachments() const;
  [[nodiscard]] std::span<const EventInfo> events() const;

  /// The place in the list, or an error that suggests the nearest name.
  [[nodiscard]] Result<std::size_t> findAnimation(NameOrIndex animation) const;
  [[nodiscard]] Result<std::size_t> findSkin(NameOrIndex skin) const;
  [[nodiscard]] Result<std::size_t> findBone(NameOrIndex bone) const;
  [[nodiscard]] Result<std::size_t> findSlot(NameOrIndex slot) const;
  [[nodiscard]] Result<std::size_t> findConstraint(NameOrIndex constraint) const;

  /// An animation's tables are built when it is first played. These build them now, on a loading thread, say.
  void prepare() const;
  void prepare(NameOrIndex animation) const;

  /// Whether both are the same loaded rig.
  friend bool operator==(const Rig&, const Rig&) = default;

 private:
  friend class Puppet;
  explicit Rig(std::shared_ptr<const rig::RigData> data) : data_(std::move(data)) {}

  std::shared_ptr<const rig::RigData> data_;
};

}  // namespace butai
