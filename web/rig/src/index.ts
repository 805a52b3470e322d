export type { Bone, BoneOverride, BonePose } from "./bone.ts";
export { Crowd } from "./crowd.ts";
export type { DrawBatch, DrawList, DrawPart, DrawRange } from "./draw-list.ts";
export { type ErrorCode, RigError } from "./error.ts";
export type { EventKey, TrackEvent, TrackEventMap } from "./events.ts";
export { type FileContent, type Files, findSkeletons } from "./load/file-set.ts";
export type { LoadOptions } from "./load/load.ts";
export { type Filter, onPageClosed, type Page, type PageImage, type Wrap } from "./page.ts";
export { type PhysicsMode, Puppet } from "./puppet.ts";
export type {
  AnimationInfo,
  AttachmentInfo,
  BoneInfo,
  ConstraintInfo,
  EventInfo,
  SkinInfo,
  SlotInfo,
} from "./rig-info.ts";
export { Rig } from "./rig.ts";
export { init, memoryUsage, type WasmSource } from "./runtime/init.ts";
export type { PointPose, Slot } from "./slot.ts";
export { Snapshot } from "./snapshot.ts";
export type { MixCurve, TrackEntry } from "./track-entry.ts";
export type { PlayOptions } from "./track-player.ts";
export type { Blend, Color, Key, Matrix, Point, Rect } from "./values.ts";
export { type Camera, fitCamera } from "./webgl/camera.ts";
export { Renderer, type RenderOptions } from "./webgl/renderer.ts";
