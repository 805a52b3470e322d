#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "butai/app/app.hpp"

namespace butai {

/// The running stages, and the requests to change them.
class StageStack {
 public:
  enum class Step : std::uint8_t { Change, Push, Pop };

  /// Begins with one empty stage.
  StageStack(App& app, Services& services);
  ~StageStack() { clear(); }
  StageStack(const StageStack&) = delete;
  StageStack& operator=(const StageStack&) = delete;

  [[nodiscard]] Stage& top() const { return *stages_.back(); }
  [[nodiscard]] const Load& loading() const;
  void request(Step step, std::unique_ptr<Stage> stage, const Transition& transition);
  /// Ends every stage, the top one first.
  void clear();

  void update(Seconds elapsed);
  void draw(gfx::Renderer& renderer);

  std::function<std::unique_ptr<Stage>()> makeWaitingStage;

 private:
  struct Request {
    Step step;
    std::unique_ptr<Stage> stage;
    Transition transition;
    double age = 0;
    bool waited = false;  ///< Whether the waiting stage is up for it.
  };

  void advance(Seconds elapsed);
  /// Makes way for a request's stage.
  void leave(const Request& request);
  void begin(std::unique_ptr<Stage> stage);
  void endTop();

  App* app_;
  Services* services_;
  std::vector<std::unique_ptr<Stage>> stages_;
  std::deque<Request> requests_;
  bool isWaiting_ = false;  ///< Whether the top stage is the waiting one.
  Load nothing_;

  // The colour that a fade lays over everything.
  Color veilColor_;
  double veil_ = 0;
  double unveilTime_ = 0;
};

}  // namespace butai
