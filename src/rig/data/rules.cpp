#include "rig/data/rules.hpp"

#include <limits>

namespace butai::rig {

Rules rulesFor(Version version) {
  const auto from = [version](Version first) { return version >= first; };
  const auto upTo = [version](Version last) { return version <= last; };
  return {
      .inheritance = from(k35)   ? Inheritance::ByMode
                     : from(k30) ? Inheritance::ByFlags
                                 : Inheritance::Unskewed,
      .unscaledBonesMirrorLast = version == k35,
      .unreflectedAxisKeepsScale = upTo(k37),
      .unreflectedRatioKeepsScale = upTo(k41),
      .degenerateAxisSquared = from(k43) ? 1e-10F : 1e-4F,
      // Unskewed IK edits only local poses, and leaves it to later steps to compute its bones.
      .scheduling = from(k43) || upTo(k21) ? Scheduling::OnDemand
                    : from(k40)            ? Scheduling::Eager
                                           : Scheduling::FromAnimated,
      .recovery = from(k43)   ? Recovery::Exact
                  : from(k42) ? Recovery::ByInheritMode
                              : Recovery::ParentOnly,
      .rootRecoveryKeepsOrigin = upTo(k38),
      .pathBonesFromAllSkins = upTo(k42),

      .ikEpsilon = from(k43) ? 1e-5F : 1e-4F,
      .ikSmallestDeterminant = from(k43)   ? 1e-5F
                               : from(k41) ? 1e-4F
                                           : 0,
      .ikHalfTurnIsPositive = from(k43),
      .ikReadsInheritMode = from(k38),
      .ikTranslationOnlyFollowsFlip = from(k41),
      .twoBoneIkNeedsNormalInherit = from(k42),
      .twoBoneIkKeepsShear = from(k43),
      .twoBoneStretchStraightens = from(k40),
      .twoBoneIkHandlesCoincidentJoints = from(k38),
      .twoBoneIkKeepsUnevenJoint = version == k30,
      .oneBoneIkAimsInWorld = upTo(k31),
      .ikMixMayGoLongWay = upTo(k32),

      .largestMirroredArea = from(k35) ? 0 : -std::numeric_limits<float>::infinity(),
      .transformMapsProperties = from(k43),
      .localTransformWrapsAngles = upTo(k41),
      .scaleYMixAloneIsIgnored = version == k40,
      .transformScaleMustBePositive = upTo(k38),
      .localTransformMixMustBePositive = upTo(k36),
      .localShearEditsAnimatedPose = upTo(k38),

      .pathGaps = from(k40)   ? PathGaps::SpacingForTinyBones
                  : from(k37) ? PathGaps::NoneForTinyBones
                  : from(k36) ? PathGaps::ScaledOnlyWithLength
                              : PathGaps::Unscaled,
      .pathGapsNeverNegative = from(k43),
      .fixedPathPositionFollowsLength = from(k37) && upTo(k38),
      .pathStartHasOwnHeading = from(k37),
      .pathMixMustBePositive = upTo(k38),
      .closedPathSearchRestarts = from(k43),

      .physicsInterpolates = from(k43),
      .linkedMeshesKeepDeform = from(k40),
      .clipsMayFollowDirectly = from(k43),

      .curveHandlesAreRelative = upTo(k38),
      .rotationKeysTakeShortWay = upTo(k38),
      .halfTurnKeysKeepDirection = upTo(k34),
      .scaleKeysAdd = upTo(k19),
      .additiveScaleKeepsSign = upTo(k38),
      .darkColorIsClamped = upTo(k38) || from(k43),
      .partialColorsAreClamped = from(k43),
      .twoColorIsOwnProperty = upTo(k38),
      .constraintsAreAdditive = from(k43),
      .absentDeformPopsIn = upTo(k36),
      .lastDeformKeyCountsTwice = version == k37,
      .fadingOutPlaysUpperKeys = upTo(k37),
      .firstBlendRestoresEarly = from(k37),
      .fadingOutPlaysSequences = version == k41,
      .fadingOutRestoresOwnTrack = from(k43),
      .sequenceCountsShownImages = from(k43),

      .delaysNeverNegative = from(k42),
      .emptyPredecessorIgnoresDelay = upTo(k38),
      .predecessorEndIgnoresTime = upTo(k36),
      .fadeNeedsMixTime = upTo(k41),
      .queuedStartAssignsTime = upTo(k37),
      .mixTimeFollowsTimeScale = upTo(k36),
      .playReplacesOnlySameAnimation = from(k43),
      .completeCountsLoops = from(k42),
      .eventsStayInLoopRange = from(k43),
      .reverseFiresEvents = from(k43),

      .compensatedMixing = from(k43),
      .additiveCountsUnlessFadingIn = upTo(k38),
      .discreteTimelinesCanBeHeld = upTo(k37),
      .holdPreviousMakesBases = upTo(k37),
      .holdSkipsInstantFades = upTo(k36),
      .fullAlphaStartsFromSetup = upTo(k36),
      .rotationMixWrapsLow = upTo(k41),
      .rotationMixWaitsForFirstKey = upTo(k36),
      .attachmentsCanBeProvisional = from(k38),
      .provisionalNeedsEarlierKeep = version == k38,
  };
}

}  // namespace butai::rig
