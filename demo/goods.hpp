#pragma once

#include <vector>

#include <butai/app/prompt.hpp>

#include "story.hpp"

class GoodsScreen;

namespace demo {

/// A scrolling list of items, beside the hero and what is known of the one under the cursor.
class Goods : public Prompt<bool> {
 public:
  explicit Goods(SharedStory story) : story_(std::move(story)) {}

 protected:
  [[nodiscard]] virtual const char* heading() const = 0;
  [[nodiscard]] virtual bool lists(const Item& item) const = 0;
  /// What stands at the right of its row.
  [[nodiscard]] virtual Phrase amount(const Item& item) const = 0;
  /// The hat that the hero shows while the cursor is on it.
  [[nodiscard]] virtual std::string_view hatAt(const Item& /*item*/) const { return story_->hat; }
  /// Gives what there is to say of it.
  virtual Phrase choose(const Item& item) = 0;
  [[nodiscard]] Story& story() const { return *story_; }

 private:
  [[nodiscard]] std::vector<AssetRequest> needs() const override;
  void create() override;
  void listItems();
  void describe(std::size_t index);

  SharedStory story_;
  Ref<GoodsScreen> screen_;
  std::vector<const Item*> items_;
};

/// Choosing a hat puts it on or takes it off, and choosing a snack eats it.
class Bag final : public Goods {
 public:
  using Goods::Goods;

 private:
  [[nodiscard]] const char* heading() const override { return "bag"; }
  [[nodiscard]] bool lists(const Item& item) const override { return story().count(item.id) > 0; }
  [[nodiscard]] Phrase amount(const Item& item) const override;
  Phrase choose(const Item& item) override;
};

/// Its answer is whether any coins were spent.
class Shop final : public Goods {
 public:
  using Goods::Goods;

 private:
  [[nodiscard]] const char* heading() const override { return "shop"; }
  [[nodiscard]] bool lists(const Item& item) const override { return item.price > 0; }
  [[nodiscard]] Phrase amount(const Item& item) const override;
  [[nodiscard]] std::string_view hatAt(const Item& item) const override;
  Phrase choose(const Item& item) override;
  [[nodiscard]] bool soldOut(const Item& item) const;
};

}  // namespace demo
