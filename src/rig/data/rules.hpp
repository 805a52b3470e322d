#pragma once

#include <compare>
#include <cstdint>

namespace butai::rig {

/// The major and minor number of the editor that exported a file.
struct Version {
  int majorNumber = 0;
  int minorNumber = 0;

  friend constexpr auto operator<=>(const Version&, const Version&) = default;
};

inline constexpr Version k10{1, 0}, k19{1, 9}, k20{2, 0}, k21{2, 1}, k30{3, 0}, k31{3, 1}, k32{3, 2}, k33{3, 3},
    k34{3, 4};
inline constexpr Version k35{3, 5}, k36{3, 6}, k37{3, 7}, k38{3, 8}, k40{4, 0}, k41{4, 1}, k42{4, 2}, k43{4, 3};

/// How a bone's world transform follows from its parent's. Each has its own routine of posing.
enum class Inheritance : std::uint8_t {
  ByMode,
  ByFlags,   ///< As matrices too, but rotation and scale can each be declined, and IK starts from the animated pose.
  Unskewed,  ///< Angles add, scales multiply along each bone's own axes, bones flip, and IK is the only constraint.
};

/// When constraints compute bones and recover their local poses.
enum class Scheduling : std::uint8_t {
  FromAnimated,  ///< Computing a bone again discards earlier constraints on it. Recovery waits for a reader.
  Eager,         ///< A constraint computes or recovers its bones at once.
  OnDemand,      ///< Each bone knows which of its two transforms is current, and catches the other up when asked.
};

/// How a local pose is found from a world transform. Rigs were tuned against the inexact forms.
enum class Recovery : std::uint8_t { ParentOnly, ByInheritMode, Exact };

/// What a path constraint leaves between samples.
enum class PathGaps : std::uint8_t {
  Unscaled,              ///< The spacing never follows a bone's scale, and no bone counts as tiny.
  ScaledOnlyWithLength,  ///< Bone scale counts only with length spacing or chain scaling.
  NoneForTinyBones,
  SpacingForTinyBones,
};

/// Every way in which Spine's versions play the same data differently. Nothing after loading looks at a version.
struct Rules {
  // Local to world
  Inheritance inheritance;
  bool unscaledBonesMirrorLast;     ///< A no-scale bone is reflected after its own shear, rather than before.
  bool unreflectedAxisKeepsScale;   ///< No-rotation bones take their axis from the parent with the skeleton's scale.
  bool unreflectedRatioKeepsScale;  ///< And the ratio of their axes.
  float degenerateAxisSquared;
  Scheduling scheduling;
  Recovery recovery;
  bool rootRecoveryKeepsOrigin;
  bool pathBonesFromAllSkins;

  // IK
  float ikEpsilon;
  float ikSmallestDeterminant;
  bool ikHalfTurnIsPositive;
  bool ikReadsInheritMode;
  bool ikTranslationOnlyFollowsFlip;
  bool twoBoneIkNeedsNormalInherit;
  bool twoBoneIkKeepsShear;
  bool twoBoneStretchStraightens;  ///< Stretch drops the lower bone's y offset and obeys the scale-y mode.
  bool twoBoneIkHandlesCoincidentJoints;
  bool twoBoneIkKeepsUnevenJoint;  ///< The lower bone keeps its y offset under an unevenly scaled upper one.
  bool oneBoneIkAimsInWorld;       ///< By world angles, which miss under an unevenly scaled parent.
  bool ikMixMayGoLongWay;

  // Transform constraints
  /// Under a determinant no larger than this, offsets of angles turn the other way. So do those of path constraints.
  float largestMirroredArea;
  bool transformMapsProperties;
  bool localTransformWrapsAngles;
  bool scaleYMixAloneIsIgnored;
  bool transformScaleMustBePositive;
  bool localTransformMixMustBePositive;
  bool localShearEditsAnimatedPose;

  // Path constraints
  PathGaps pathGaps;
  bool pathGapsNeverNegative;
  bool fixedPathPositionFollowsLength;
  bool pathStartHasOwnHeading;
  bool pathMixMustBePositive;
  bool closedPathSearchRestarts;

  // Physics, slots and clipping
  bool physicsInterpolates;
  bool linkedMeshesKeepDeform;
  bool clipsMayFollowDirectly;

  // Timelines
  bool curveHandlesAreRelative;
  bool rotationKeysTakeShortWay;
  bool halfTurnKeysKeepDirection;  ///< Otherwise keys that are exactly 180 degrees apart turn clockwise.
  bool scaleKeysAdd;               ///< A key of 1.5 adds a half to the setup scale, rather than multiplying it.
  bool additiveScaleKeepsSign;
  bool darkColorIsClamped;
  bool partialColorsAreClamped;
  bool twoColorIsOwnProperty;
  bool constraintsAreAdditive;
  bool absentDeformPopsIn;
  bool lastDeformKeyCountsTwice;
  bool fadingOutPlaysUpperKeys;  ///< Attachment and draw order keys over a lower track play on while fading out.
  bool firstBlendRestoresEarly;  ///< Before its first key, such a timeline on track 0 shows the setup value.
  bool fadingOutPlaysSequences;
  bool fadingOutRestoresOwnTrack;  ///< A fading discrete timeline also resets what its own track keyed first.
  bool sequenceCountsShownImages;

  // Track clocks
  bool delaysNeverNegative;
  bool emptyPredecessorIgnoresDelay;
  bool predecessorEndIgnoresTime;
  bool fadeNeedsMixTime;  ///< A fade is over once its clock has moved, rather than once it was applied.
  bool queuedStartAssignsTime;
  bool mixTimeFollowsTimeScale;
  bool playReplacesOnlySameAnimation;
  bool completeCountsLoops;
  bool eventsStayInLoopRange;
  bool reverseFiresEvents;

  // Mixing
  bool compensatedMixing;  ///< Holding is automatic and weights make up for it, with no hold-previous and no carry.
  bool additiveCountsUnlessFadingIn;  ///< Otherwise an additive entry counts in mix roles unless it is fading out.
  bool discreteTimelinesCanBeHeld;
  bool holdPreviousMakesBases;
  bool holdSkipsInstantFades;
  bool fullAlphaStartsFromSetup;
  bool rotationMixWrapsLow;
  bool rotationMixWaitsForFirstKey;
  bool attachmentsCanBeProvisional;
  bool provisionalNeedsEarlierKeep;
};

[[nodiscard]] Rules rulesFor(Version version);

}  // namespace butai::rig
