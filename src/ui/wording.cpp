#include "butai/ui/wording.hpp"

#include <utility>

namespace butai::ui {

Wording::Wording(const char* text) : Wording(std::string_view(text)) {}
Wording::Wording(const std::string& text) : Wording(std::string_view(text)) {}
Wording::Wording(std::string_view text) : phrase{.fallback = std::string(text)} {}
Wording::Wording(Phrase given) : phrase(std::move(given)) {}

Choices::~Choices() = default;
void Choices::append(const Wording& choice) { phrases.push_back(choice.phrase); }

}  // namespace butai::ui
