// A game that prints what it loads and saves, for assets.test.ts and saves.test.ts. PROBE says what it does.

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include <butai/archive/archives.hpp>
#include <butai/butai.hpp>

namespace {

using namespace butai;

void say(const std::string& line) { std::puts(line.c_str()); }

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string textOf(const Result<Bytes>& content) {
  return content ? std::string(asText(*content)) : content.error().message();
}
std::string outcomeOf(const Result<>& done) { return done ? "done" : done.error().message(); }

class Waiting final : public Stage {
  void update(Seconds /*elapsed*/) override {
    const int percent = static_cast<int>(100 * app().loading().progress());
    if (std::exchange(shown_, percent) != percent) say("waiting " + std::to_string(percent));
  }

  int shown_ = -1;
};

class Meadow final : public Stage {
  [[nodiscard]] std::vector<AssetRequest> needs() const override {
    return {asset<TexturedRig>("fox/fox.json"), asset<TexturedMap>("meadow/meadow.tmx")};
  }
  void create() override {
    const bool hasAll = assets().get<TexturedRig>("fox/fox.json") && assets().get<TexturedMap>("meadow/meadow.tmx");
    say(hasAll ? "meadow" : "no meadow");
  }
};

void readPlainly(App& app) {
  const FileSource& files = app.assets().files();
  say("listed " + files.list("assets/絵 #1").at(0));
  say("read " + textOf(files.read(app.assets().resolve("絵 #1/100% WHY?.txt"))));
  say("missing " + textOf(files.read("assets/none")));
  std::string word;
  std::ifstream("assets/plain/word.txt") >> word;
  say("streamed " + word);
  say("unzipped " +
      textOf(Archives::open({"assets/zips/more.pak"}).and_then([](const auto& zip) { return zip->read("word.txt"); })));
}

void loadPlainly(App& app) {
  app.stage().onUpdate([picture = app.assets().get<Texture>("coin/coin.png"), isTold = false](Seconds) mutable {
    if (picture && !std::exchange(isTold, true)) say("coin");
  });
}

void drawLetters(App& app) {
  for (const std::string letters : {"狐のFox", "狐と鯨"}) {
    const Ref<Text> text = app.stage().add<Text>(letters, {.size = 20});
    text->setPosition({80, 45});
    const Image picture = app.screenshot();
    std::size_t hash = 0;
    for (const Rgba8 pixel : picture.pixels) hash = (hash * 31) + pixel.r;
    say(letters + " " + std::to_string(hash));
    text->remove();
  }
}

void countVisits(App& app) {
  using Limits = std::numeric_limits<double>;
  const std::vector<double> numbers = {Limits::denorm_min(), -Limits::min() / 3, Limits::max(), 0.1, 1e-300};
  const Store settings = app.keepSettings();
  const Store slot = app.store("枠 1");
  say("visits " + std::to_string(slot.get("visits", 0)) + " before " +
      std::to_string(slot.previous().get("visits", 0)));
  for (const Store& listed : app.saves().list()) {
    const bool isExact = listed.get<std::vector<double>>("numbers") == numbers;
    say("slot " + std::string(listed.name()) + " " + std::to_string(listed.thumbnail().width) +
        (isExact ? " exact" : " inexact"));
  }
  say("volume " + std::to_string(static_cast<int>(100 * app.mixer().volume())));
  app.mixer().setVolume(0.25F);
  slot.set("visits", slot.get("visits", 0) + 1);
  slot.set("numbers", numbers);
  slot.setThumbnail(app.screenshot());
  say("commit " + outcomeOf(slot.commit()));
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): the page reports it.
int main() {
  App app({.size = {160, 90},
           .assets = {.onWarning = [](const Error& warning) { say("warning " + warning.message()); }},
           .saves = {.id = variable("GAME"), .folder = variable("FOLDER")}});
  const std::string task = variable("PROBE");
  app.setWaitingStage<Waiting>();
  if (task == "needs") app.change<Meadow>();
  if (task == "read") readPlainly(app);
  if (task == "load") loadPlainly(app);
  if (task == "letters") drawLetters(app);
  if (task == "save") countVisits(app);
  if (task == "delete") say("delete " + outcomeOf(app.store("枠 1").remove()));
  return app.run();
}
