#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <typeindex>
#include <vector>

#include "app/transitions.hpp"
#include "butai/app/app.hpp"

namespace butai {

/// The running stages, and the requests to change them.
class StageStack {
 public:
  enum class Step : std::uint8_t { Change, Push, Pop };

  /// Begins with one empty stage.
  StageStack(App& app, Services& services);
  ~StageStack() { close(); }
  StageStack(const StageStack&) = delete;
  StageStack& operator=(const StageStack&) = delete;

  /// While the last stage is being destroyed, it is that one.
  [[nodiscard]] Stage& top() const { return stages_.empty() ? *ending_ : *stages_.back(); }
  [[nodiscard]] const Load& loading() const;
  [[nodiscard]] bool isTransitioning() const { return !change_.empty() || !overlays_.empty() || transitions.covers(); }
  void request(Step step, std::unique_ptr<Stage> stage, const Transition& transition);
  /// Drops the requests and ends every stage, for good.
  void close();

  void tellWindowFocus(bool focused) const { top().windowFocusChanged(focused); }
  void update(Seconds elapsed);
  /// Whether the last update asked for the next at once, as a skipped script does.
  [[nodiscard]] bool wantsFastForward() const { return wantsFastForward_; }
  void draw(gfx::Renderer& renderer);

  std::function<std::unique_ptr<Stage>()> makeWaitingStage;
  Transitions transitions;

 private:
  struct Request {
    /// The time from now to the moment at which the stages change.
    [[nodiscard]] double dueIn() const;

    Step step;
    std::unique_ptr<Stage> stage;
    PreparedTransition transition;
    std::type_index type;  ///< Of the stage.
    std::uint64_t frame;   ///< In which it was made.
    double age = 0;
    bool waited = false;  ///< Whether the waiting stage is up for it.
  };
  using Requests = std::deque<Request>;

  void requestChange(Request change);
  [[nodiscard]] bool takesOver(const Request& change) const;
  void requestOverlay(Request overlay);
  void advance(Seconds elapsed);
  /// Carries out the first request, which must exist, if its time has come, and says whether it has.
  bool serve(Requests& requests);
  /// Makes way for a request's stage.
  void leave(Step step);
  void prepare(Stage& stage);
  void begin(std::unique_ptr<Stage> stage);
  void endTop();
  void tellOfOverlays();
  void updateStage(Stage& stage, Seconds elapsed);
  /// The index of the lowest stage that no overlay hides.
  [[nodiscard]] std::size_t lowestShown() const;

  App* app_;
  Services* services_;
  std::vector<std::unique_ptr<Stage>> stages_;
  Stage* ending_ = nullptr;
  // Each list is served in order, and neither waits for the other: a game can be paused while a change is delayed.
  Requests change_;                         ///< A change, and the pushes and pops that are meant for after it.
  Requests overlays_;                       ///< Pushes and pops on the present stages.
  std::vector<std::type_index> overruled_;  ///< The types of the changes that the pending one has won against.
  std::uint64_t frame_ = 0;
  bool isWaiting_ = false;  ///< Whether the top stage is the waiting one.
  bool isClosed_ = false;
  bool wantsFastForward_ = false;
  Load nothing_;
};

}  // namespace butai
