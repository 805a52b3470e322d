#pragma once

#include <cstdint>
#include <vector>

namespace butai::actions {

class Step;

enum class Property : std::uint8_t { Position, Rotation, Scale, Skew, Opacity, Color };

/// One number of a node, as the actions on that node share it. Its value is a base, which "to" steps set and "by"
/// steps add to, times the factors of the `scaleBy` and `blink` steps that are on their way. Sums and products do not
/// depend on their order, so neither does the value depend on where the frames fall.
class Channel {
 public:
  [[nodiscard]] double value() const;
  [[nodiscard]] double base() const { return base_; }
  /// Takes a value that the game has set. A `scaleBy` applies only its remainder to it, and a blink dims it.
  void set(double value);

  void add(double amount);

  /// Makes a "to" step the one that sets the base, in place of any earlier one.
  void beginTo(const Step& step);
  /// Puts the base where that step has got to, with what others have done since it began.
  void setTo(const Step& step, double position);

  /// A factor that goes from 1 to `full`. One that `lasts` stays in the base when it ends.
  void beginFactor(const Step& step, double full, bool lasts);
  void setFactor(const Step& step, double progress);
  void endFactor(const Step& step);

  float written = 0;  ///< What the node was last given. Any other value that it has is the game's.

 private:
  struct Factor {
    const Step* step;
    double full;
    bool lasts;
    double progress = 0;
    double inBase = 1;  ///< The part of it that the base holds already.

    [[nodiscard]] double now() const { return 1 + ((full - 1) * progress); }
    [[nodiscard]] double doneSoFar() const;
  };

  double base_ = 0;  ///< Not rounded, so that small steps add up to large ones.
  const Step* latestTo_ = nullptr;
  double added_ = 0;       ///< Since that step began,
  double multiplied_ = 1;  ///< and so is this.
  std::vector<Factor> factors_;
};

}  // namespace butai::actions
