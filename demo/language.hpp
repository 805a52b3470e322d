#pragma once

#include <string>
#include <vector>

#include <butai/scene/text.hpp>
#include <butai/ui/screen.hpp>

namespace demo {

using namespace butai;

/// Keeps texts in English or Japanese. Both are written in Tiled, the Japanese in the property "ja".
class Language {
 public:
  void translate(const Ref<Text>& text, std::string_view english, std::string_view japanese);
  void translate(const ui::Screen& screen);
  /// Changes every text at once, also on the stages that lie under a menu.
  void toggle();

 private:
  struct Phrase {
    Ref<Text> text;
    std::string english;
    std::string japanese;
  };

  std::vector<Phrase> phrases_;
  bool japanese_ = false;
};

}  // namespace demo
