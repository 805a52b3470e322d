#include "common/translation.hpp"

#include <map>
#include <string_view>

namespace butai::tool {
namespace {

Language& presentLanguage() {
  static Language present = Language::English;
  return present;
}

const std::map<std::string_view, const char*>& japaneseLines() {
  static const std::map<std::string_view, const char*> lines = {
      // Files
      {"Open", "開く"},
      {"Files... (Ctrl+O)", "ファイル... (Ctrl+O)"},
      {"A folder... (Ctrl+Shift+O)", "フォルダー... (Ctrl+Shift+O)"},
      {"Or type a path", "またはパスを入力"},
      {"Drop a file or a folder here", "ファイルかフォルダーをここにドロップ"},
      {"Open a file or a folder", "ファイルかフォルダーを開く"},
      {"Up", "上へ"},
      {"Open this folder", "このフォルダーを開く"},
      {"Cancel", "キャンセル"},
      {"{}: the folder holds nothing to show", "{}: 表示できるファイルがありません"},
      {"Looking through the folder...", "フォルダーを調べています..."},
      {"Thumbnails of {} rigs (T)", "サムネイル一覧: {} 件 (T)"},
      {"Loading...", "読み込み中..."},
      {"Side by side", "並べる"},
      {"Overlaid", "重ねる"},
      {"error", "エラー"},
      {"Cannot show this file.", "このファイルは表示できません。"},
      {"The latest save did not load; this is the version before it.",
       "保存された内容を読み込めません。直前の状態を表示しています。"},
      {"It is tried again when it is saved.", "保存し直すと、自動で再読み込みします。"},
      {"Show it with placeholders", "仮の画像で表示する"},
      // Animations and skins
      {"Animations", "アニメーション"},
      {"Animations for track {}", "トラック {} のアニメーション"},
      {"Search", "検索"},
      {"(none)", "(なし)"},
      {"{:.2f} s", "{:.2f} 秒"},
      {"Skins (tick to combine)", "スキン (チェックで合成)"},
      // Playback and the log
      {"Click: next animation    Drag: move    Wheel: zoom    Middle click: fit    Tab: hide panels",
       "クリック: 次へ  ドラッグ: 移動  ホイール: ズーム  中クリック: 全体表示  Tab: パネル"},
      {"Play", "再生"},
      {"Pause", "停止"},
      {"A frame back (Left)", "1 フレーム戻る (←)"},
      {"A frame on (Right)", "1 フレーム進む (→)"},
      {"{:.2f} / {:.2f} s   frame {}", "{:.2f} / {:.2f} 秒  フレーム {}"},
      {"Speed x{:.2f}", "速度 x{:.2f}"},
      {"Back to x1", "等速に戻す"},
      {"Log starts and ends", "開始と終了も記録"},
      {"Clear", "クリア"},
      {"Events and warnings appear here.", "イベントと警告がここに表示されます。"},
      {"{}, track {}: {} {}", "{}, トラック {}: {} {}"},
      {"starts", "開始"},
      {"is interrupted", "中断"},
      {"completes", "完了"},
      {"ends", "終了"},
      {"{}, {} at {:.2f} s:  {}", "{}, {} の {:.2f} 秒:  {}"},
      {"Reloaded {}", "{} を再読み込みしました"},
      // Tracks and slots
      {"Tracks", "トラック"},
      {"Track {}", "トラック {}"},
      {"Alpha {:.2f}", "アルファ {:.2f}"},
      {"Mix {:.2f} s", "ミックス {:.2f}"},
      {"How long the fade to another animation takes", "次のアニメーションへのミックス時間 (秒)"},
      {"Loop", "ループ"},
      {"Additive", "加算"},
      {"All tracks", "すべてのトラック"},
      {"Add a track", "トラックを追加"},
      {"Remove the last", "最後を削除"},
      {"(choose at the left)", "(左の一覧から選択)"},
      {"Slots", "スロット"},
      {"Search; click one to swap", "検索 (クリックで差し替え)"},
      {"Reset", "リセット"},
      {"(as animated)", "(アニメーションのまま)"},
      // Exports
      {"Export", "書き出し"},
      {"Format", "形式"},
      {"One PNG", "PNG 1 枚"},
      {"Numbered PNGs", "連番 PNG"},
      {"Sprite sheet", "スプライトシート"},
      {"Animated WebP", "アニメーション WebP"},
      {"MP4 (needs ffmpeg)", "MP4 (要 ffmpeg)"},
      {"WebM (needs ffmpeg)", "WebM (要 ffmpeg)"},
      {"Frames/s", "FPS"},
      {"Scale", "スケール"},
      {"Folder", "出力先"},
      {"Beside the file, unless it is a whole path", "絶対パスでなければ、ファイルと同じ場所に作ります"},
      {"Transparent", "背景を透明にする"},
      {"Every animation", "すべてのアニメーション"},
      {"Wrote {}", "{} を書き出しました"},
      {"Wrote {} animations to {}", "{} 個のアニメーションを {} に書き出しました"},
      // The view
      {"Overlays", "デバッグ表示"},
      {"Collision", "当たり判定"},
      {"Objects", "オブジェクト"},
      {"Bones", "ボーン"},
      {"Meshes", "メッシュ"},
      {"Clipping", "クリップ"},
      {"Bounds", "境界"},
      {"Zoom in to see the shapes of tiles", "ズームするとタイルの形状を表示します"},
      {"Background", "背景"},
      {"Auto", "自動"},
      {"Black", "黒"},
      {"White", "白"},
      {"Checks", "市松"},
      {"Premultiplied alpha (A)", "乗算済みアルファ (A)"},
      {"Play the sounds of events", "イベントの音を鳴らす"},
      {"O  outline: {}\nS  shading: {}", "O  輪郭線: {}\nS  シェーディング: {}"},
      {"on", "オン"},
      {"off", "オフ"},
      {"unlit", "ライトなし"},
      {"lit", "ライトあり"},
      {"toon", "トゥーン"},
      // The cost
      {"Cost", "負荷"},
      {"Update", "更新"},
      {"Submitting", "描画の発行"},
      {"Draw calls", "ドローコール"},
      {"Triangles", "三角形"},
      {"Clipped triangles", "クリッピングされた三角形"},
      {"Vertices", "頂点"},
      {"Bones, constraints", "ボーン、コンストレイント"},
      {"Pages", "アトラスページ"},
      {"Made with", "バージョン"},
      // The window's title
      {"setup pose", "セットアップポーズ"},
      {"premultiplied alpha", "乗算済みアルファ"},
      {"straight alpha", "ストレートアルファ"},
      {"{} particles", "パーティクル {} 個"},
      {"{} characters", "{} 文字"},
      {"{}, {} frames", "{}, {} フレーム"},
  };
  return lines;
}

}  // namespace

Language language() { return presentLanguage(); }

void setLanguage(Language wanted) { presentLanguage() = wanted; }

const char* tr(const char* english) {
  if (language() == Language::English) return english;
  const auto found = japaneseLines().find(english);
  return found != japaneseLines().end() ? found->second : english;
}

}  // namespace butai::tool
