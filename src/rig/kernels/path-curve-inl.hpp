// A path attachment as it lies in the world, and points at distances along it.
//
// The control points are placed anew in each pose. A distance then picks a cubic segment by the running lengths, and at
// constant speed a parameter by ten chords within it. The lengths are Spine's approximations, not true ones, since rigs
// were tuned to them. A sample costs a comparison for each segment, and a reload only if some lane changes segment.

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

struct Bezier {
  Pair start, out, in, end;

  [[nodiscard]] HWY_INLINE Pair at(Real t) const {
    const Real u = 1 - t, middle = 3 * u * t;
    return mulAdd(start, u * u * u, mulAdd(out, middle * u, mulAdd(in, middle * t, end * (t * t * t))));
  }
  /// A third of the derivative.
  [[nodiscard]] HWY_INLINE Pair headingAt(Real t) const {
    const Real u = 1 - t;
    return mulAdd(out - start, u * u, mulAdd(in - out, 2 * u * t, (end - in) * (t * t)));
  }
  /// Spine measures a curve by chords at equal steps. These are their running totals.
  template <std::size_t Count>
  HWY_INLINE void measure(Real (&totals)[Count]) const {
    constexpr float kStep = 1.0F / Count;
    // A chord is its derivative's mean, which for a cubic is that at its middle plus a constant.
    const Pair first = out - start, second = in - out - first, third = end - in - (in - out) - second;
    Real total = 0;
    HWY_UNROLL(10)
    for (std::size_t i = 0; i < Count; ++i) {
      const float t = (static_cast<float>(i) + 0.5F) * kStep;
      total =
          mulAdd(length(mulAdd(third, (t * t) + (kStep * kStep / 12), mulAdd(second, 2 * t, first))), 3 * kStep, total);
      totals[i] = total;
    }
  }
};

struct CurvePlace {
  Pair point, heading;
};

class Curve {
 public:
  /// `lanes` are those that show the path. The curve uses memory from `scratch` on.
  Curve(const Batch& batch, std::size_t slot, const Attachment& path, LaneBits lanes, Real* scratch)
      : batch_(batch),
        path_(path),
        shape_(batch.rig.shapes[path.shape]),
        segments_(segmentsOf(batch.rig, path)),
        points_(reinterpret_cast<Pair*>(scratch)),
        ends_(scratch + (2 * (shape_.vertexCount + 2))),
        records_(reinterpret_cast<float*>(ends_ + segments_)),
        lastSegment_(0),
        lastChord_(0),
        loadedNumber_(-1) {
    placePoints(batch.rig.slots[slot], lanes);
    measureSegments();
  }

  [[nodiscard]] static std::size_t segmentsOf(const RigData& rig, const Attachment& path) {
    const std::size_t knots = rig.shapes[path.shape].vertexCount / 3;
    return path.closed || knots == 0 ? knots : knots - 1;
  }

  [[nodiscard]] Real totalLength() const { return ends_[segments_ - 1]; }
  [[nodiscard]] float storedLength() const { return shape_.curveLengths[segments_ - 1]; }

  /// A closed path wraps round, and an open one goes on straight past its ends. Searches go on from where the last one
  /// ended, even for a smaller distance.
  HWY_INLINE CurvePlace placeAt(Real distance) {
    const Real total = totalLength();
    if (path_.closed) distance = negMulAdd(floor(distance / total), total, distance);
    const Mask before = everywhere(!path_.closed) & (distance < 0),
               after = everywhere(!path_.closed) & (distance > total);
    CurvePlace place = placeWithin(distance, ~(before | after));
    if (any(before | after)) {
      const Pair* last = points_ + (3 * segments_);
      const Pair heading = select(before, points_[2] - points_[1], last[1] - last[0]);
      const Pair point = mulAdd(direction(angleOf(heading)), select(before, distance, distance - total),
                                select(before, points_[1], last[1]));
      place = {select(before | after, point, place.point), select(before | after, heading, place.heading)};
    }
    return place;
  }

 private:
  /// A segment's four points and two distances, kept in each lane's own memory since each looks up a different one.
  static constexpr std::size_t kRecordFloats = 3 * kQuad;
  static constexpr std::size_t kChords = 10;

  /// Skins the control points with a puppet in each lane, since they depend on bones that are still being posed.
  void placePoints(const SlotData& slot, LaneBits lanes) {
    std::array<Deform, kLanes> deforms = {};
    bool deformed = false;
    for (std::size_t lane = 0; lane < kLanes && slot.deform != kNone; ++lane) {
      if ((lanes >> lane & 1U) != 0) deforms[lane] = batch_.member(lane).deforms[slot.deform];
      deformed = deformed || deforms[lane].from != nullptr;
    }
    const auto moved = [&](float value, std::size_t at) HWY_ATTR {
      if (!deformed) return Real(value);
      LaneArray results;
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const Deform& deform = deforms[lane];
        results[lane] = deform.from == nullptr
                            ? value
                            : value + deform.from[at] + ((deform.to[at] - deform.from[at]) * deform.progress);
      }
      return load(results.data());
    };
    for (std::size_t vertex = 0, i = 0; vertex < shape_.vertexCount; ++vertex) {
      if (!shape_.weighted()) {
        const std::size_t at = 2 * vertex;
        points_[vertex] =
            batch_.world(slot.bone) * Pair{moved(shape_.points[at], at), moved(shape_.points[at + 1], at + 1)};
        continue;
      }
      Pair sum = {0, 0};
      for (; i < shape_.influenceEnds[vertex]; ++i) {
        const Influence& influence = shape_.influences[i];
        sum = mulAdd(batch_.world(influence.bone) *
                         Pair{moved(influence.x, influence.deformAt), moved(influence.y, influence.deformAt + 1)},
                     influence.weight, sum);
      }
      points_[vertex] = sum;
    }
    // A closed path's last segment ends at the first knot.
    points_[3 * (shape_.vertexCount / 3)] = points_[0];
    points_[(3 * (shape_.vertexCount / 3)) + 1] = points_[1];
  }

  /// Sums the segments' lengths, by four chords each or as the file gives them, and writes each lane's records.
  void measureSegments() {
    LaneArrays records;
    for (std::size_t lane = 0; lane < kLanes; ++lane) records[lane] = records_ + (lane * kRecordFloats);
    Real reached = 0;
    for (std::size_t i = 0; i < segments_; ++i) {
      const Pair* points = points_ + (3 * i) + 1;
      const Bezier segment = {points[0], points[1], points[2], points[3]};
      if (path_.constantSpeed) {
        Real chords[4];
        segment.measure(chords);
        ends_[i] = reached + chords[3];
      } else {
        ends_[i] = shape_.curveLengths[i];
      }
      const std::size_t at = i * kLanes * kRecordFloats;
      storeQuads({segment.start.x, segment.start.y, segment.out.x, segment.out.y}, records, at);
      storeQuads({segment.in.x, segment.in.y, segment.end.x, segment.end.y}, records, at + kQuad);
      storeQuads({reached, ends_[i], 0, 0}, records, at + (2 * kQuad));
      reached = ends_[i];
    }
  }

  /// Samples mostly lie close together, so this is seldom needed.
  HWY_NOINLINE void lookUpSegments(Real number) {
    std::array<std::int32_t, kLanes> numbers;
    hn::StoreU(hn::ConvertTo(IntTag(), number.v), IntTag(), numbers.data());
    LaneArrays records;
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      records[lane] = records_ + (((numbers[lane] * kLanes) + lane) * kRecordFloats);
    const Quad first = loadQuads(records, 0), second = loadQuads(records, kQuad), span = loadQuads(records, 2 * kQuad);
    loadedNumber_ = number;
    segment_ = {{first.a, first.b}, {first.c, first.d}, {second.a, second.b}, {second.c, second.d}};
    segmentStart_ = span.a;
    segmentLength_ = span.b - span.a;
    if (path_.constantSpeed) segment_.measure(chords_);
  }

  /// The curve's parameter at a share of the segment's length.
  HWY_INLINE Real evenParameter(Real share, Mask resumes, Mask within) {
    const Real* const totals = chords_;
    const Real wanted = share * totals[kChords - 1], earliest = only(resumes, lastChord_);
    Real chord = 0, from = 0, to = totals[0];
    HWY_UNROLL(9)
    for (std::size_t i = 1; i < kChords; ++i) {
      const Mask passed = (wanted > totals[i - 1]) | (earliest >= static_cast<float>(i));
      chord = select(passed, static_cast<float>(i), chord);
      from = select(passed, totals[i - 1], from);
      to = select(passed, totals[i], to);
    }
    lastChord_ = select(within, chord, lastChord_);
    return (chord + ((wanted - from) / (to - from))) * (1.0F / kChords);
  }

  /// The segment's number is how many ends the distance has passed, which needs no branch on a lane.
  HWY_INLINE CurvePlace placeWithin(Real distance, Mask within) {
    const Rules& rules = batch_.rules;
    Real number = 0;
    for (std::size_t i = 0; i + 1 < segments_; ++i) number = number + only(distance > ends_[i], 1);
    if (!path_.closed) number = greater(number, lastSegment_);
    const Mask resumes = (number == lastSegment_) & everywhere(!(path_.closed && rules.closedPathSearchRestarts));
    lastSegment_ = select(within, number, lastSegment_);

    if (any(number != loadedNumber_)) lookUpSegments(number);
    const Bezier& segment = segment_;
    Real t = (distance - segmentStart_) / segmentLength_;
    if (path_.constantSpeed) t = evenParameter(t, resumes, within);
    t = only(abs(t) < 1e9F, t);
    if (rules.pathStartHasOwnHeading)
      return {segment.at(t), select(t < 0.001F, segment.out - segment.start, segment.headingAt(t))};
    t = select(t == 0, 1e-4F, t);
    return {segment.at(t), segment.headingAt(t) * t};
  }

  const Batch& batch_;
  const Attachment& path_;
  const Shape& shape_;
  std::size_t segments_;
  Pair* points_;
  Real* ends_;  ///< The distance at which each segment ends.
  float* records_;
  Real lastSegment_, lastChord_;
  // The segment that each lane was last on.
  Real loadedNumber_, segmentStart_, segmentLength_;
  Bezier segment_;
  Real chords_[kChords];
};

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
