// A path attachment as it lies in the world, and points at distances along it.
//
// The control points are placed anew in each pose. A distance then picks a cubic segment by the running lengths, and at
// constant speed a parameter by ten chords within it. The lengths are Spine's approximations, not true ones, since rigs
// were tuned to them. A sample costs a comparison for each segment, and a reload only if some lane changes segment.
// The curve is the same in every slice, so each slice can take a sample of its own.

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
        lastSegment_(0),
        lastChord_(0),
        loadedNumber_(-1) {
    placePoints(batch.rig.slots[slot], lanes);
    measureSegments(reinterpret_cast<float*>(ends_ + segments_));
  }

  [[nodiscard]] static std::size_t segmentsOf(const RigData& rig, const Attachment& path) {
    const std::size_t knots = rig.shapes[path.shape].vertexCount / 3;
    return path.closed || knots == 0 ? knots : knots - 1;
  }

  [[nodiscard]] Real totalLength() const { return ends_[segments_ - 1]; }
  [[nodiscard]] float storedLength() const { return shape_.curveLengths[segments_ - 1]; }

  /// Spine's searches go on from where the last one ended, even for a smaller distance. This tells whether that cannot
  /// matter to samples with gaps in a range, so that they may be taken in any order.
  [[nodiscard]] HWY_INLINE bool keepsOrder(Real leastGap, Real greatestGap) const {
    return all((leastGap >= 0) & (everywhere(!path_.closed) | (2 * greatestGap < totalLength() - longestSegment_)));
  }

  /// A closed path wraps round, and an open one goes on straight past its ends.
  template <bool Resumes>
  HWY_INLINE CurvePlace placeAt(Real distance, bool headed) {
    const Real total = totalLength();
    if (path_.closed)
      return placeWithin<Resumes>(negMulAdd(floor(distance / total), total, distance), everywhere(true), headed);
    const Mask before = distance < 0, outside = before | (distance > total);
    const CurvePlace place = placeWithin<Resumes>(distance, ~outside, headed);
    if (!any(outside)) return place;
    const Pair* last = points_ + (3 * segments_);
    const Pair heading = select(before, points_[2] - points_[1], last[1] - last[0]), way = withDirection(heading);
    const Pair point =
        mulAdd(way, select(before, distance, distance - total) / length(way), select(before, points_[1], last[1]));
    return {select(outside, point, place.point), select(outside, heading, place.heading)};
  }

 private:
  /// A segment's first three points, the distance to it and its length, in each puppet's own memory since each lane
  /// looks up a different one. The next record begins with its last point.
  static constexpr std::size_t kRecordFloats = 2 * kQuad;
  static constexpr std::size_t kChords = 10;

  /// Skins the control points with a puppet in each lane, since they depend on bones that are still being posed.
  HWY_NOINLINE void placePoints(const SlotData& slot, LaneBits lanes) {
    bool deformed = false;
    for (std::size_t lane = 0; lane < batch_.members.size() && slot.deform != kNone; ++lane)
      deformed = deformed || ((lanes >> lane & 1U) != 0 && batch_.members[lane].deforms[slot.deform].from != nullptr);
    const auto unmoved = [](Pair point, std::size_t /*at*/) HWY_ATTR { return point; };
    if (deformed) {
      placeDeformedPoints(slot, lanes);
    } else if (batch_.alone) {
      placePointsBy(
          slot,
          [stored = batch_.compact](std::size_t bone) HWY_ATTR { return spreadStored(stored, bone * kWorldFloats); },
          unmoved);
    } else {
      placePointsBy(
          slot, [worlds = batch_.worlds](std::size_t bone) HWY_ATTR -> const World& { return worlds[bone]; }, unmoved);
    }
    // A closed path's last segment ends at the first knot.
    assign(points_[3 * (shape_.vertexCount / 3)], points_[0]);
    assign(points_[(3 * (shape_.vertexCount / 3)) + 1], points_[1]);
  }

  HWY_NOINLINE void placeDeformedPoints(const SlotData& slot, LaneBits lanes) {
    // A lane with no deform reads another's, and ignores it.
    std::array<const Deform*, kLanes> deforms;
    const Deform* some = nullptr;
    LaneBits deformed = 0;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      deforms[lane] = &batch_.member(lane).deforms[slot.deform];
      if ((lanes >> lane & 1U) == 0 || deforms[lane]->from == nullptr) continue;
      some = deforms[lane];
      deformed |= 1U << lane;
    }
    LaneArrays from, to;
    LaneArray progress;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const Deform& deform = (deformed >> lane & 1U) != 0 ? *deforms[lane] : *some;
      from[lane] = const_cast<float*>(deform.from);
      to[lane] = const_cast<float*>(deform.to);
      progress[lane] = deform.progress;
    }
    const Mask moves = maskOf(deformed);
    placePointsBy(
        slot, [this](std::size_t bone) HWY_ATTR { return batch_.world(bone); },
        [&](Pair point, std::size_t at) HWY_ATTR {
          const Quad a = batch_.loadQuad(from, at / kQuad * kQuad), b = batch_.loadQuad(to, at / kQuad * kQuad);
          const Pair first = at % kQuad == 0 ? Pair{a.a, a.b} : Pair{a.c, a.d},
                     second = at % kQuad == 0 ? Pair{b.a, b.b} : Pair{b.c, b.d};
          return select(moves, point + mulAdd(second - first, load(progress.data()), first), point);
        });
  }

  template <class WorldOf, class Moved>
  HWY_INLINE void placePointsBy(const SlotData& slot, const WorldOf& worldOf, const Moved& moved) {
    Pair* point = points_;
    if (!shape_.weighted()) {
      const World world = worldOf(slot.bone);
      const float* const local = shape_.points.data();
      for (std::size_t at = 0, end = 2 * std::size_t{shape_.vertexCount}; at < end; at += 2)
        assign(*point++, world * moved({local[at], local[at + 1]}, at));
      return;
    }
    const Influence *const first = shape_.influences.data(), *influence = first;
    for (const std::uint32_t end : shape_.influenceEnds) {
      Pair sum = {0, 0};
      for (; influence != first + end; ++influence) {
        assign(sum, mulAdd(worldOf(influence->bone) * moved({influence->x, influence->y}, influence->deformAt),
                           influence->weight, sum));
      }
      assign(*point++, sum);
    }
  }

  /// Sums the segments' lengths, by four chords each or as the file gives them, and writes each puppet's records.
  HWY_NOINLINE void measureSegments(float* records) {
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      records_[lane] = records + ((lane & (batch_.slices.width - 1)) * (segments_ + 1) * kRecordFloats);
    Real reached = 0, longest = 0;
    const Pair* points = points_ + 1;
    for (std::size_t i = 0; i < segments_; ++i, points += 3) {
      const Bezier segment = {points[0], points[1], points[2], points[3]};
      Real end = 0;
      if (path_.constantSpeed) {
        Real chords[4];
        segment.measure(chords);
        end = reached + chords[3];
      } else {
        end = shape_.curveLengths[i];
      }
      batch_.storeQuad({segment.start.x, segment.start.y, segment.out.x, segment.out.y}, records_, i * kRecordFloats);
      batch_.storeQuad({segment.in.x, segment.in.y, reached, end - reached}, records_, (i * kRecordFloats) + kQuad);
      longest = greater(longest, end - reached);
      ends_[i] = reached = end;
    }
    batch_.storeQuad({points->x, points->y, 0, 0}, records_, segments_ * kRecordFloats);
    longestSegment_ = longest;
  }

  HWY_NOINLINE void lookUpSegments(Real number) {
    std::array<std::int32_t, kLanes> numbers;
    hn::StoreU(hn::ConvertTo(IntTag(), number.v), IntTag(), numbers.data());
    LaneArrays records;
    for (std::size_t lane = 0; lane < kLanes; ++lane) records[lane] = records_[lane] + (numbers[lane] * kRecordFloats);
    const Quad first = loadQuads(records, std::size_t{0}), second = loadQuads(records, kQuad),
               next = loadQuads(records, kRecordFloats);
    const Bezier segment = {{first.a, first.b}, {first.c, first.d}, {second.a, second.b}, {next.a, next.b}};
    loadedNumber_ = number;
    assign(segment_.start, segment.start);
    assign(segment_.out, segment.out);
    assign(segment_.in, segment.in);
    assign(segment_.end, segment.end);
    segmentStart_ = second.c;
    segmentLength_ = second.d;
    if (path_.constantSpeed) segment.measure(chords_);
  }

  /// The curve's parameter at a share of the segment's length. The search begins at the chord `earliest`.
  template <bool Resumes>
  HWY_INLINE Real evenParameter(Real share, Real earliest, Mask within) {
    const Real* const totals = chords_;
    const Real wanted = share * totals[kChords - 1];
    const auto passes = [&](Real total, Real chord)
                            HWY_ATTR { return Resumes ? (wanted > total) | (earliest >= chord) : wanted > total; };
    // First the half, and then the chord within it.
    constexpr std::size_t kHalf = kChords / 2;
    const Mask later = passes(totals[kHalf - 1], kHalf);
    const Real first = only(later, kHalf);
    Real chord = first, from = only(later, totals[kHalf - 1]), end = select(later, totals[kHalf], totals[0]), to = end;
    HWY_UNROLL(4)
    for (std::size_t i = 1; i < kHalf; ++i) {
      const Mask passed = passes(end, first + static_cast<float>(i));
      chord = chord + only(passed, 1);
      from = select(passed, end, from);
      end = select(later, totals[kHalf + i], totals[i]);
      to = select(passed, end, to);
    }
    if constexpr (Resumes) lastChord_ = select(within, chord, lastChord_);
    return (chord + ((wanted - from) / (to - from))) * (1.0F / kChords);
  }

  /// The segment's number is how many ends the distance has passed, which needs no branch on a lane.
  template <bool Resumes>
  HWY_INLINE CurvePlace placeWithin(Real distance, Mask within, bool headed) {
    const Rules& rules = batch_.rules;
    auto passed = hn::Zero(IntTag());
    HWY_UNROLL(4)
    for (const Real *end = ends_, *last = ends_ + segments_ - 1; end != last; ++end)
      passed = hn::Sub(passed, hn::BitCast(IntTag(), hn::VecFromMask(Tag(), (distance > *end).m)));
    Real number = hn::ConvertTo(Tag(), passed), earliest = 0;
    if constexpr (Resumes) {
      if (!path_.closed) number = greater(number, lastSegment_);
      if (!(path_.closed && rules.closedPathSearchRestarts)) earliest = only(number == lastSegment_, lastChord_);
      lastSegment_ = select(within, number, lastSegment_);
    }
    if (any(number != loadedNumber_)) lookUpSegments(number);
    const Bezier& segment = segment_;
    Real t = (distance - segmentStart_) / segmentLength_;
    if (path_.constantSpeed) t = evenParameter<Resumes>(t, earliest, within);
    t = only(abs(t) < 1e9F, t);
    if (!rules.pathStartHasOwnHeading) t = select(t == 0, 1e-4F, t);
    if (!headed) return {segment.at(t), {0, 0}};
    const Pair heading = segment.headingAt(t);
    return {segment.at(t),
            rules.pathStartHasOwnHeading ? select(t < 0.001F, segment.out - segment.start, heading) : heading * t};
  }

  const Batch& batch_;
  const Attachment& path_;
  const Shape& shape_;
  std::size_t segments_;
  Pair* points_;
  Real* ends_;  ///< The distance at which each segment ends.
  LaneArrays records_;
  Real longestSegment_, lastSegment_, lastChord_;
  // The segment that each lane was last on.
  Real loadedNumber_, segmentStart_, segmentLength_;
  Bezier segment_;
  Real chords_[kChords];
};

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
