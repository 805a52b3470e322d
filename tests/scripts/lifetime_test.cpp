// How scripts end, and what they leave.

#include <stdexcept>

#include "scripted_game.hpp"
#include "support/allocations.hpp"

namespace butai::test {
namespace {

static_assert(!std::is_default_constructible_v<KeepCaptures>);
static_assert(scripts::kMayDangle<const std::string&> && scripts::kMayDangle<std::string_view>);
static_assert(!scripts::kMayDangle<Log&> && !scripts::kMayDangle<const Stage&> && !scripts::kMayDangle<std::string>);

using Lifetime = ScriptedGame;

TEST_F(Lifetime, AScriptEndsWithItsNodeFromTheInsideOut) {
  const Ref<Node> parent = stage().add();
  const ScriptHandle script = parent->add()->run([&](KeepCaptures) -> Script {
    const Witness outer(log, "~outer");
    co_await logAfter(log, "inner", 1s);
  });
  app.step();
  parent->remove();
  EXPECT_FALSE(script);
  app.step();
  EXPECT_EQ(log, (Log{"~inner", "~outer"}));
  EXPECT_FALSE(parent->run(logAfter(log, "never", 0)));
  script.cancel();
  script.skip();
}

ScriptOf<int> numberAfterAFrame(int number) {
  co_await nextFrame();
  co_return number;
}

Script branchWithNoVariables(Log& log) {
  if (co_await numberAfterAFrame(1) == 1) log.emplace_back("if");
  switch (co_await numberAfterAFrame(2)) {
    case 2:
      log.emplace_back("switch");
      break;
    default:
      break;
  }
  while (co_await numberAfterAFrame(3) == 3) co_await logAfter(log, "while", 1s);
}

TEST_F(Lifetime, OneWithNoVariablesMayAwaitInAConditionAndBeCancelled) {
  const ScriptHandle script = stage().run(branchWithNoVariables(log));
  for (int frame = 0; frame < 5; ++frame) app.step();
  script.cancel();
  EXPECT_EQ(log, (Log{"if", "switch", "~while"}));
}

TEST_F(Lifetime, OneThatRemovesItsNodeOrCancelsItselfRunsToItsNextWait) {
  for (const bool removes : {true, false}) {
    log.clear();
    const Ref<Node> node = stage().add();
    ScriptHandle script;
    script = node->run([&](KeepCaptures) -> Script {
      const Witness witness(log, "~");
      co_await nextFrame();
      removes ? node->remove() : script.cancel();
      log.emplace_back("on");
      co_await logAfter(log, "never", 0);
    });
    app.step();
    EXPECT_EQ(log, (Log{"on", "~"}));
  }
}

class ScriptedStage : public Stage {
 public:
  explicit ScriptedStage(Log& log) : log_(&log), member_(log, "~stage") {}

 private:
  void create() override { run(leave()); }
  Script leave() {
    const Witness witness(*log_, "~script");
    app().change<Stage>();
    co_await 1s;
    log_->emplace_back("never");
  }

  Log* log_;
  Witness member_;
};

TEST_F(Lifetime, OneThatChangesTheStageEndsBeforeTheStagesMembers) {
  app.change<ScriptedStage>({}, log);
  app.step(3, 0.1);
  EXPECT_EQ(log, (Log{"~script", "~stage"}));
}

TEST_F(Lifetime, CapturesLastAsLongAsTheScript) {
  auto name = std::make_shared<std::string>("kept");
  const std::weak_ptr<std::string> watched = name;
  stage().run([this, kept = std::move(name)](KeepCaptures) -> Script {
    co_await 1s;
    log.push_back(*kept);
  });
  app.step(1, 0.5);
  EXPECT_FALSE(watched.expired());
  app.step(1, 0.5);
  EXPECT_EQ(log, Log{"kept"});
  EXPECT_TRUE(watched.expired());
}

TEST_F(Lifetime, ADestructorMayStartAndCancelScripts) {
  ScriptHandle script;
  script = stage().run([&](KeepCaptures) -> Script {
    const std::shared_ptr<void> atEnd(nullptr, [&](void*) {
      script.cancel();
      for (int i = 0; i < 20; ++i) stage().run(logAfter(log, "next", 0));
    });
    co_await 1s;
  });
  script.cancel();
  app.step();
  EXPECT_EQ(log.size(), 40U);
}

ScriptOf<int> halve(int number) {
  co_await nextFrame();
  if (number % 2 != 0) throw std::runtime_error("it is odd");
  co_return number / 2;
}
constexpr int kLineOfHalvesWait = __LINE__ - 4;

TEST_F(Lifetime, AnExceptionRisesThroughScriptsAndIsReportedWithItsOrigin) {
  const ScriptHandle other = stage().run(logAfter(log, "other", 1s));
  const ScriptHandle script = stage().run([&](KeepCaptures) -> Script {
    const int half = co_await halve(6);
    try {
      co_await halve(half);
    } catch (const std::runtime_error& error) {
      log.emplace_back(error.what());
    }
    co_await allOf(logAfter(log, "sibling", 1s), halve(1));
  });
  app.step(3);
  EXPECT_EQ(log, (Log{"it is odd", "~sibling"}));
  EXPECT_FALSE(script);
  EXPECT_TRUE(other);
  ASSERT_EQ(warnings.size(), 1U);
  for (const std::string& part : Log{"lifetime_test.cpp:" + std::to_string(kLineOfHalvesWait), "halve", "it is odd"}) {
    EXPECT_TRUE(mentions(warnings[0], part)) << warnings[0];
  }
  EXPECT_EQ(warnings[0].find("awaited at"), warnings[0].rfind("awaited at"));
}

TEST_F(Lifetime, AnEndlessLoopOfWaitsThatAreOverDoesNotHang) {
  int passes = 0;
  const ScriptHandle script = stage().run([&](KeepCaptures) -> Script {
    for (;; ++passes) co_await ActionHandle();
  });
  const int atStart = passes;
  app.step();
  EXPECT_GT(passes, atStart);
  script.cancel();
}

TEST_F(Lifetime, ASteadyFrameAllocatesNothing) {
  int passes = 0;
  const ScriptHandle script = stage().run([&](KeepCaptures) -> Script {
    for (;; ++passes) {
      co_await nextFrame();
      co_await 10ms;
      co_await until([&] { return passes >= 0; });
    }
  });
  app.step(5);
  const std::size_t before = allocations().calls;
  app.step(10);
  EXPECT_EQ(allocations().calls, before);
  EXPECT_EQ(passes, 7);
  script.cancel();
}

}  // namespace
}  // namespace butai::test
