#include "tilemap/slide.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "butai/scene/scene.hpp"

namespace butai::tilemap {
namespace {

/// A long move is made in pieces, so that it looks only at shapes along its way, and follows the ground.
constexpr double kLongestPiece = 32;
constexpr double kMostPieces = 4096;
constexpr int kMostTurnsInPiece = 32;
/// How far, beyond its own size, a box that is inside a shape looks for a way out.
constexpr double kWayOutReach = 128;

class Slider {
 public:
  Slider(Obstacles& obstacles, const ShapeSource& source, Vec2 from, Vec2 velocity, const SlideOptions& options)
      : obstacles_(obstacles), source_(source), options_(options), position_(from), velocity_(velocity) {
    const double steepest = glm::radians(options.steepestFloor > 5 ? std::min(options.steepestFloor, 85.0F) : 5.0);
    floorUp_ = std::cos(steepest) - 1e-6;
    steepestRise_ = std::tan(steepest);
    result_.velocity = velocity;
  }

  SlideResult move(double elapsed) {
    const double pieces = std::clamp(std::ceil(glm::length(velocity_) * elapsed / kLongestPiece), 1.0, kMostPieces);
    const Point motion = velocity_ * (elapsed / pieces);
    const bool keepsToGround = options_.sideView && velocity_.y >= 0;
    // Up a floor and down again to the ground, or aside on a steep slope.
    const double detour = (2 * std::abs(motion.x) * steepestRise_) + (std::abs(motion.y) / steepestRise_);
    const double reach = glm::length(motion) + (options_.sideView ? detour : 0);
    for (int piece = 0; piece < static_cast<int>(pieces); ++piece) {
      gather(reach);
      comeFree(reach);
      const bool stood = keepsToGround && land(0);
      const Point start = position_;
      advance(motion);
      const double drop = (std::abs(position_.x - start.x) * steepestRise_) + std::max(start.y - position_.y, 0.0);
      if (keepsToGround) land(stood ? drop : 0);
      if (position_ == start) break;
    }
    result_.position = position_;
    return result_;
  }

 private:
  struct Contact {
    Point normal;
    const tiled::CollisionShape* shape;
  };

  [[nodiscard]] bool isFloor(Point normal) const { return options_.sideView && -normal.y >= floorUp_; }

  void gather(double reach) {
    obstacles_.reset(options_.box, position_);
    source_(obstacles_.areaAround(position_, position_, reach),
            {.ignore = options_.ignore, .oneWayUp = options_.dropsThrough ? 2 : floorUp_});
  }

  /// Leaves a shape that it was put in or that was put on it.
  void comeFree(double reach) {
    if (obstacles_.overlaps(position_, 4 * obstacles_.slack())) {
      const double farthest = kWayOutReach + glm::length(options_.box.size());
      gather(farthest);
      position_ = obstacles_.wayOut(position_, farthest).value_or(position_);
      gather(reach);
    }
    resurface();
  }

  /// Undoes what it has sunk unnoticed, before that adds up to a step at the next seam.
  void resurface() {
    const double slack = obstacles_.slack();
    const Point before = position_;
    for (const Obstacles::Edge& edge : obstacles_.edges()) {
      const Obstacles::Side& side = edge.nearestSide(position_);
      const double sunk = -side.distance(position_);
      if (sunk <= slack / 2 || sunk > 4 * slack || (edge.shape->oneWay && side.normal.y >= 0)) continue;
      position_ += side.normal * (sunk / glm::dot(side.normal, side.normal));
    }
    // In a wedge, the way out of one side leads into the other.
    if (position_ != before && obstacles_.overlaps(position_, slack)) position_ = before;
  }

  /// What becomes of a motion into a surface.
  [[nodiscard]] Point deflected(Point motion, Point normal) const {
    if (isFloor(normal)) return {motion.x, -motion.x * normal.x / normal.y};
    const Point along(-normal.y, normal.x);
    // A steep slope neither lifts what runs at it, nor holds up what falls.
    if (options_.sideView && normal.y < 0) return along * (motion.y / along.y);
    return along * glm::dot(motion, along);
  }

  [[nodiscard]] bool touches(const Obstacles::Edge& edge) const {
    return edge.nearestSide(position_).distance(position_) <= obstacles_.slack() / 2;
  }

  /// Whether a motion in this direction gets nowhere.
  [[nodiscard]] bool isBlocked(Point motion) const {
    const double length = glm::length(motion);
    if (length < 1e-12) return false;
    const Point probe = motion * std::max(1.0, 256 * obstacles_.slack() / length);
    return std::ranges::any_of(obstacles_.edges(), [&](const Obstacles::Edge& edge) {
      return touches(edge) && obstacles_.sweep(edge, position_, probe);
    });
  }

  /// Calls `visit` for each surface that the box touches and that a motion leads into. At a corner there are several.
  template <class Visit>
  void forEachContact(Point motion, Visit visit) const {
    for (const Obstacles::Edge& edge : obstacles_.edges()) {
      if (!touches(edge)) continue;
      const double distance = edge.nearestSide(position_).distance(position_);
      if (edge.shape->oneWay && distance < -obstacles_.slack()) continue;
      for (const Obstacles::Side& side : edge.sides) {
        if (side.distance(position_) < distance - obstacles_.slack() || glm::dot(side.normal, motion) >= 0) continue;
        if (!edge.shape->oneWay || side.normal.y < 0) visit(Contact{glm::normalize(side.normal), edge.shape});
      }
    }
  }

  /// The surface to slide along: of those that lead anywhere, the one that keeps most of the motion. That is never the
  /// end of an edge that lies flush in a surface. None in a corner.
  [[nodiscard]] std::optional<Contact> surfaceFor(Point motion) const {
    std::optional<Contact> best;
    double most = 0;
    forEachContact(motion, [&](const Contact& contact) {
      const Point slid = deflected(motion, contact.normal);
      const double kept = glm::dot(slid, motion);
      if ((best && kept <= most) || isBlocked(slid)) return;
      best = contact;
      most = kept;
    });
    return best;
  }

  void report(const Contact& contact) {
    const bool isCeiling = options_.sideView && contact.normal.y >= floorUp_;
    result_.onCeiling |= isCeiling;
    result_.onWall |= !isCeiling && !isFloor(contact.normal);
    result_.normal = contact.normal;
    result_.tile = contact.shape->tile;
    result_.object = contact.shape->object;
  }

  void advance(Point motion) {
    Point heading = motion;
    double left = 1;
    for (int turn = 0; turn < kMostTurnsInPiece; ++turn) {
      const std::optional<double> share = obstacles_.sweep(position_, heading * left);
      position_ += heading * (left * share.value_or(1));
      if (!share) return;
      left *= 1 - *share;
      resurface();
      if (!isBlocked(heading * left)) continue;
      // Each turn starts from the motion that was asked for, so a corner never throws the box back.
      const std::optional<Contact> surface = surfaceFor(motion);
      if (!surface) {
        forEachContact(motion, [this](const Contact& contact) { report(contact); });
        result_.onWall |= motion.x != 0;
        result_.velocity = {0, 0};
        return;
      }
      report(*surface);
      heading = deflected(motion, surface->normal);
      result_.velocity = isFloor(surface->normal) ? Point(velocity_.x, std::min(velocity_.y, 0.0))
                                                  : deflected(velocity_, surface->normal);
    }
  }

  /// What it stands on: a floor, or one of two steep slopes that hold it between them.
  [[nodiscard]] std::optional<Contact> supportBelow() const {
    const Point down(0, 1);
    if (!isBlocked(down)) return std::nullopt;
    std::optional<Contact> support = surfaceFor(down);
    if (support) return isFloor(support->normal) ? support : std::nullopt;
    forEachContact(down, [&](const Contact& contact) { support = contact; });
    return support;
  }

  /// Puts it on a floor that is no further below than `drop`, if there is one.
  bool land(double drop) {
    const Point before = position_;
    const Point down(0, drop + (8 * obstacles_.slack()));
    position_ += down * obstacles_.sweep(position_, down).value_or(0);
    const std::optional<Contact> support = supportBelow();
    result_.onFloor = support.has_value();
    if (!support) {
      position_ = before;
      return false;
    }
    result_.velocity.y = 0;
    if (!result_.onWall && !result_.onCeiling) report(*support);
    return true;
  }

  Obstacles& obstacles_;
  const ShapeSource& source_;
  const SlideOptions& options_;
  Point position_;
  Point velocity_;
  double floorUp_ = 0;       // The least upward part of a floor's normal,
  double steepestRise_ = 0;  // and how far such a floor rises in a unit across.
  SlideResult result_;
};

}  // namespace

SlideResult slideBox(Scene& scene, Obstacles& obstacles, const ShapeSource& source, Vec2 from, Vec2 velocity,
                     Seconds elapsed, const SlideOptions& options) {
  const Vec2 sum = from + velocity * static_cast<float>(elapsed) + options.box.high();
  if (!std::isfinite(sum.x + sum.y) || elapsed < 0) {
    const Error warning{.code = ErrorCode::InvalidArgument,
                        .cause = "moveAndSlide needs a finite position, velocity and box, and a time of 0 or more"};
    scene.warnOnce({&warning, 1});
    return {.position = from};
  }
  return Slider(obstacles, source, from, velocity, options).move(elapsed);
}

}  // namespace butai::tilemap
