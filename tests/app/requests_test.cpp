// Requests to change stages, as games make them: twice, in each frame, and in mid-fade.

#include "support/game.hpp"

namespace butai::test {
namespace {

template <char Letter>
class Lettered : public Stage {
 public:
  explicit Lettered(Log& log) : log_(&log) {}

 private:
  void create() override { log_->push_back({'+', Letter}); }
  void destroy() override { log_->push_back({'-', Letter}); }

  Log* log_;
};

using A = Lettered<'a'>;
using B = Lettered<'b'>;
using C = Lettered<'c'>;

struct Requests : Game {
  void inEachFrame(int frames, const std::function<void()>& ask) {
    for (int i = 0; i < frames; ++i) {
      ask();
      app.step();
    }
  }
};

TEST_F(Requests, PoppingAgainDuringTheFadeEndsOneOverlay) {
  app.push<A>({}, log);
  app.push<B>({}, log);
  app.step();
  inEachFrame(10, [&] { app.pop({.fade = 1s}); });
  app.step(120);
  EXPECT_EQ(log, (Log{"+a", "+b", "-b"}));
}

TEST_F(Requests, TwoPopsInOneFrameEndTwo) {
  for (int i = 0; i < 3; ++i) app.push<A>({}, log);
  app.step();
  inEachFrame(5, [&] {
    app.pop({.delay = 500ms});
    app.pop();
  });
  app.step(60);
  EXPECT_EQ(log, (Log{"+a", "+a", "+a", "-a", "-a"}));
}

TEST_F(Requests, PushingInEachFrameLaysOneOverlay) {
  stage().onUpdate([&](Seconds) { app.push<A>({.delay = 500ms, .fade = 1s}, log); });
  app.step(4000, 0.05);
  EXPECT_EQ(log, Log{"+a"});
}

TEST_F(Requests, OfTwoChangesTheOneDueFirstWins) {
  for (const bool soonerFirst : {true, false}) {
    app.change<C>({}, log);
    app.step();
    log.clear();
    stage().onUpdate([&](Seconds) {
      if (soonerFirst) app.change<A>({.delay = 500ms}, log);
      app.change<B>({.delay = 400ms, .fade = 1s}, log);
      if (!soonerFirst) app.change<A>({.delay = 500ms}, log);
    });
    app.step(30);
    EXPECT_EQ(log, Log{});
    app.step();
    EXPECT_EQ(log, (Log{"-c", "+a"}));
    app.step(120);
    EXPECT_EQ(log.size(), 2U);
  }
}

TEST_F(Requests, ADelayCanBeCutShortButNotPutOff) {
  app.change<A>({.delay = 1s}, log);
  app.step(30);
  app.change<B>({.delay = 600ms}, log);
  app.step(30);
  EXPECT_EQ(log, Log{"+a"});
  app.change<B>({.delay = 5s}, log);
  app.step();
  app.change<B>({}, log);
  app.step();
  EXPECT_EQ(log, (Log{"+a", "-a", "+b"}));
}

TEST_F(Requests, OfTwoChangesAtOnceTheLaterCountsAndAPushFollowsIt) {
  app.change<A>({.delay = 100ms}, log);
  app.change<B>({.delay = 100ms}, log);
  app.push<C>({}, log);
  app.step(5);
  EXPECT_EQ(log, Log{});
  app.step();
  EXPECT_EQ(log, (Log{"+b", "+c"}));
}

TEST_F(Requests, AGameCanBePausedWhileAChangeIsDelayed) {
  stage().onUpdate([&](Seconds) { app.change<A>({.delay = 1s}, log); });
  app.step(5);
  app.push<B>({}, log);
  app.step();
  EXPECT_EQ(log, Log{"+b"});
  app.push<C>({.delay = 2s}, log);
  app.step(240);
  EXPECT_EQ(log, (Log{"+b", "-b", "+a"}));
}

struct Tidy : Stage {
  explicit Tidy(Log& given) : log(&given) {}
  ~Tidy() override {
    app().setBackground({});
    audio().stopAll();
    add()->run(wait(1));
    const bool works = &app().input() == &input() && screenSize() == app().stage().screenSize() && !find("hero");
    log->emplace_back(works ? "tidied" : "broken");
  }
  Tidy(const Tidy&) = delete;
  Tidy& operator=(const Tidy&) = delete;
  void create() override { add()->setName("hero"); }

  Log* log;
};

TEST_F(Requests, ADestructorMayUseTheAppHoweverItsStageEnds) {
  app.change<Tidy>({}, log);  // Replaced before it begins.
  app.change<Tidy>({}, log);
  app.push<Tidy>({}, log);
  app.step();
  app.pop();
  app.step();
  app.change<Stage>();
  app.step();
  EXPECT_EQ(log, Log(3, "tidied"));
}

TEST(AppEnd, ADestructorMayUseTheApp) {
  Log log;
  {
    App app({.output = Output::None});
    app.change<Tidy>({}, log);
    app.step();
    app.push<Tidy>({.delay = 1s}, log);
  }
  EXPECT_EQ(log, Log(2, "tidied"));
}

}  // namespace
}  // namespace butai::test
