#include "butai/app/app.hpp"

#include <algorithm>
#include <utility>

#include "app/app_impl.hpp"
#include "butai/archive/internal/mount.hpp"
#include "butai/core/path.hpp"

namespace butai {
namespace {

std::vector<std::string> defaultAssetFolders() {
  const std::string own = path::programFolder();
  std::vector<std::string> folders = {"", "assets", own, path::join(own, "assets")};
  if (isShipped()) std::ranges::rotate(folders, folders.begin() + 2);
  return folders;
}

}  // namespace

App::Impl::Impl(App& app, AppOptions given)
    : options(std::move(given)),
      status(prepare()),
      window(openWindow()),
      renderer(window ? gfx::Backend::OpenGl : gfx::Backend::None),
      assets(renderer, options.assets),
      audioOutput(assets, audioMode()),
      strings(assets),
      services{.assets = assets,
               .input = input,
               .seed = options.seed,
               .scheduler = options.scheduler,
               .audio = &audioOutput.audio(),
               .font = options.font,
               .strings = &strings},
      windowSize(options.size),
      stages(app, services) {
  if (isShown()) {
    devices = window->openDevices(input);
    strings.setSystemLanguages(systemLanguages());
  }
  input.setMisuseHandler([this](const Error& misuse) { assets.warn(misuse); });
  stages.transitions.drawScreen = [this]() -> gfx::Renderer& {
    draw();
    return renderer;
  };
  fitViewport();
  if (window && !options.icon.empty()) showIcon();
}

Result<> App::Impl::prepare() {
  if (scriptedRun.isMalformed) {
    return failure({.code = ErrorCode::InvalidArgument, .cause = "BUTAI_FRAMES must be a whole number from 0"});
  }
  if (scriptedRun.frames && options.output == Output::Window) options.output = Output::Offscreen;
  if (options.assets.files) return {};
  if (options.assets.folders.empty()) options.assets.folders = defaultAssetFolders();
  return archive::mountBeside(path::programFolder()).map([this](std::shared_ptr<const FileSource> mounted) {
    options.assets.files = std::move(mounted);
  });
}

AudioOutput::Mode App::Impl::audioMode() const {
  if (!scriptedRun.recording.empty()) return AudioOutput::Mode::Recorded;
  const bool wanted = !scriptedRun.frames && options.soundDevice.value_or(isShown());
  return wanted ? AudioOutput::Mode::Device : AudioOutput::Mode::Silent;
}

App::App(AppOptions options) : impl_(std::make_unique<Impl>(*this, std::move(options))) {}

App::~App() {
  impl_->isInFrame = true;
  impl_->stages.close();  // Their hooks may still use the App.
  if (impl_->persistence.settings) impl_->persistence.settings->flush();
}

Result<> App::status() const { return impl_->status; }

Stage& App::stage() const { return impl_->stages.top(); }

void App::change(std::unique_ptr<Stage> next, const Transition& transition) {
  impl_->stages.request(StageStack::Step::Change, std::move(next), transition);
}

void App::push(std::unique_ptr<Stage> overlay, const Transition& transition) {
  impl_->stages.request(StageStack::Step::Push, std::move(overlay), transition);
}

void App::pop(const Transition& transition) { impl_->stages.request(StageStack::Step::Pop, nullptr, transition); }

bool App::transitioning() const { return impl_->stages.isTransitioning(); }

void App::setWaitingStage(std::function<std::unique_ptr<Stage>()> make) {
  impl_->stages.makeWaitingStage = std::move(make);
}

void App::setEffect(const PostEffectArg& effect) { postEffects().set(effect); }
void App::setEffect(std::initializer_list<PostEffectArg> chain) { postEffects().set(chain); }

PostEffects& App::postEffects() {
  if (!impl_->effects) impl_->effects = EffectChain::create(impl_->assets, EffectChain::Subject::Screen);
  return *impl_->effects;
}

const Load& App::loading() const { return impl_->stages.loading(); }
Assets& App::assets() const { return impl_->assets; }
Input& App::input() const { return impl_->input; }
Strings& App::strings() const { return impl_->strings; }
gfx::Renderer& App::renderer() const { return impl_->renderer; }
const FrameStats& App::stats() const { return impl_->stats; }
Audio& App::audio() const { return impl_->audioOutput.audio(); }
Mixer& App::mixer() const { return impl_->audioOutput.mixer(); }
std::span<const float> App::mixedSamples() const { return impl_->audioOutput.lastMixed(); }
Persistence& App::persistence() const { return impl_->persistence; }

}  // namespace butai
