// The viewer's own words, in English and Japanese.

const lines = {
  viewer: ["Viewer", "ビューア"],
  rig: ["Skeleton", "スケルトン"],
  openFiles: ["Open files", "ファイルを開く"],
  openFolder: ["Open a folder", "フォルダーを開く"],
  openFox: ["Sample fox", "サンプルのきつね"],
  invitation: ["Drop Spine files of any version, a folder or a zip.", "Spine のファイル・フォルダー・ZIP をドロップ。"],
  privacy: ["Nothing leaves your browser.", "データは送信されません。"],
  dropHere: ["Drop a skeleton with its atlas and images", "スケルトン・アトラス・画像をドロップ"],
  loading: ["Loading…", "読み込み中…"],
  cannotShow: ["This cannot be shown", "表示できません"],
  noSkeleton: [
    "None of these is a Spine skeleton: $1. Add the .json or .skel file that Spine exported.",
    "Spine のスケルトンが見つかりません: $1。エクスポートした .json か .skel ファイルを追加してください。",
  ],
  noFiles: ["There are no files in it.", "ファイルが入っていません。"],
  badZip: ["$1: the zip is damaged, or has a password ($2)", "$1: ZIP が壊れているか、パスワード付きです ($2)"],
  hugeZip: [
    "$1: the zip holds more than 1 GiB. Unpack it first.",
    "$1: 中身が 1 GiB を超えています。展開してから開いてください。",
  ],
  addHint: [
    "Drop or add the missing file. The others are kept.",
    "足りないファイルを追加してください。ほかのファイルはそのまま使います。",
  ],
  addFiles: ["Add files", "ファイルを追加"],
  placeholders: ["Show it with placeholders", "仮の画像で表示する"],

  stage: ["Picture", "プレビュー"],
  keys: [
    "Space plays or pauses. Left and Right step by a frame, and Home goes to the start. Up and Down change the animation. Shift with an arrow pans, + and − zoom, and 0 fits.",
    "Space で再生と停止、← → で 1 フレーム移動、Home で先頭へ。↑ ↓ でアニメーションを切り替え。Shift + 矢印で移動、+ と − でズーム、0 で全体表示。",
  ],
  zoomIn: ["Zoom in", "ズームイン"],
  zoomOut: ["Zoom out", "ズームアウト"],
  fit: ["Fit", "全体表示"],
  playback: ["Playback", "再生の操作"],
  play: ["Play", "再生"],
  pause: ["Pause", "一時停止"],
  frameBack: ["A frame back", "1 フレーム戻る"],
  frameOn: ["A frame on", "1 フレーム進む"],
  time: ["Time", "再生位置"],
  seconds: ["$1 s", "$1 秒"],
  frame: ["frame $1", "フレーム $1"],
  eventAt: ["Event $1 at $2 s", "イベント $1 ($2 秒)"],
  speed: ["Speed", "再生速度"],

  panels: ["Panels", "パネル"],
  search: ["Search", "検索"],
  animations: ["Animations", "アニメーション"],
  forTrack: ["for track $1", "トラック $1"],
  none: ["(none)", "(なし)"],
  skins: ["Skins", "スキン"],
  combine: ["tick to combine", "チェックで合成"],
  wear: ["Combine $1", "$1 を合成"],

  view: ["View", "表示"],
  overlays: ["Overlays", "デバッグ表示"],
  meshes: ["Meshes", "メッシュ"],
  bounds: ["Bounds", "境界"],
  clipping: ["Clipping", "クリップ"],
  background: ["Background", "背景"],
  grey: ["Grey", "グレー"],
  black: ["Black", "黒"],
  white: ["White", "白"],
  checks: ["Checks", "市松"],
  colour: ["Another colour", "ほかの色"],
  premultiplied: ["Premultiplied alpha", "乗算済みアルファ"],
  crowd: ["Crowd", "負荷テスト"],
  count: ["Characters", "表示する数"],
  update: ["Update, per frame", "更新 (1 フレーム)"],
  each: ["Per character", "更新 (1 体あたり)"],
  submitting: ["Submitting", "描画の発行"],
  frameRate: ["Frame rate", "フレームレート"],
  drawCalls: ["Draw calls", "ドローコール"],
  triangles: ["Triangles", "三角形"],
  warnings: ["Warnings", "警告"],
  warningCount: ["warnings: $1", "警告 $1 件"],
  licences: ["Licences", "ライセンス"],
  notAffiliated: ["Butai is not affiliated with Esoteric Software.", "Butai は Esoteric Software とは無関係です。"],

  tracks: ["Tracks", "トラック"],
  track: ["Track $1", "トラック $1"],
  animation: ["Animation", "アニメーション"],
  alpha: ["Alpha", "アルファ"],
  mix: ["Mix", "ミックス"],
  loop: ["Loop", "ループ"],
  additive: ["Additive", "加算"],
  addTrack: ["Add a track", "トラックを追加"],
  removeTrack: ["Remove the last", "最後を削除"],

  slots: ["Slots", "スロット"],
  asAnimated: ["(as animated)", "(アニメのまま)"],
  attachmentOf: ["Attachment of $1", "$1 のアタッチメント"],
  reset: ["Reset", "リセット"],
  bones: ["Bones", "ボーン"],

  export: ["Export", "書き出し"],
  scale: ["Scale", "スケール"],
  transparent: ["Transparent (PNG and WebM)", "背景を透明にする (PNG と WebM)"],
  picture: ["This moment", "静止画"],
  savePng: ["Save a PNG", "PNG で保存"],
  video: ["The whole animation", "動画"],
  format: ["Format", "形式"],
  loops: ["Loops", "ループ回数"],
  saveVideo: ["Save a video", "動画を保存"],
  progress: ["Progress", "進行状況"],
  cancel: ["Cancel", "キャンセル"],
  saved: ["Saved $1 ($2 × $3)", "$1 を保存しました ($2 × $3)"],
  noEncoder: [
    "This browser cannot encode $1 at this size. Try the other format, or a smaller scale.",
    "このブラウザーはこのサイズの $1 を作れません。形式を変えるか、スケールを下げてください。",
  ],
  insecure: [
    "Browsers encode video only on https:// pages and localhost.",
    "動画は https:// か localhost のページでのみ作れます。",
  ],
} satisfies Record<string, [english: string, japanese: string]>;

export type Line = keyof typeof lines;
export type Language = "en" | "ja";

const isLanguage = (tag: unknown): tag is Language => tag === "en" || tag === "ja";

/** The one that the address names, or else the first of the browser's. */
export let language: Language =
  [new URLSearchParams(location.search).get("lang"), ...navigator.languages.map((tag) => tag.split("-")[0])].find(
    isLanguage,
  ) ?? "en";

/** The address keeps the choice, for a reload or a bookmark. */
export function switchLanguage(): void {
  language = language === "en" ? "ja" : "en";
  history.replaceState(null, "", `?lang=${language}`);
}

export function text(line: Line, ...values: (string | number)[]): string {
  const pattern = lines[line][language === "en" ? 0 : 1];
  return pattern.replace(/\$(\d)/g, (_, place: string) => String(values[Number(place) - 1]));
}

/** Fills in the elements of index.html that name a line. */
export function translatePage(): void {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll<HTMLElement>("[data-text], [data-label]")) {
    const { text: content, label } = element.dataset;
    if (content) element.textContent = text(content as Line);
    if (label) element.ariaLabel = text(label as Line);
    if (label && element instanceof HTMLButtonElement) element.title = text(label as Line);
  }
}
