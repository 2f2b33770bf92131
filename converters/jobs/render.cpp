#include "converters/jobs/render.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "converters/jobs/render_plan.h"
#include "formats/base/parallel.h"
#include "formats/base/paths.h"
#include "formats/image/contact_sheet.h"
#include "formats/image/encode.h"
#include "runtime/stage/cameras.h"

namespace ogrecook {
namespace {

class Stopwatch {
public:
    // The seconds since the last call.
    double lap() {
        const auto before = std::exchange(last_, std::chrono::steady_clock::now());
        return std::chrono::duration<double>(last_ - before).count();
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

class RenderRun {
public:
    RenderRun(const RenderOptions& options, std::vector<RenderTask> tasks, const Progress& progress)
        : options_(options),
          tasks_(std::move(tasks)),
          progress_(progress),
          frames_(options.frames.value_or(1)),
          ifExists_(options.output.empty() && !options.force ? IfExists::Refuse : IfExists::Replace) {
        if (options.contactSheet)
            sheet_.emplace(tasks_.size() * frames_, options.shot.width, options.shot.height, options.columns);
    }

    Rendering run() {
        // A driver takes longer to start than most packs take to open and light, so both go on at once.
        opening_.start([this] { device_ = runtime::openDevice(options_.backend, options_.device); });
        for (size_t task = 0; task < tasks_.size(); ++task) {
            const size_t drawn = result_.pictures.size();
            Job job;
            if (!job.run(tasks_[task].pack, [&] { drawPack(job, task); })) {
                result_.pictures.resize(drawn);
                if (sheet_) sheet_->place(task * frames_, {}, fmt::format("{}: failed", stemOf(tasks_[task].pack)));
            }
            result_.diagnostics.append(job.diagnostics);
            if (askedForDevice_ && !device_) break;
        }
        if (sheet_ && !result_.pictures.empty()) writeSheet();
        return std::move(result_);
    }

private:
    runtime::Device& device() {
        if (!std::exchange(askedForDevice_, true)) {
            opening_.finish();
            result_.device = device_->describe();
        }
        return *device_;
    }

    // One box for a whole sequence, or an automatic camera would bob with whatever moves.
    pack::Box sequenceBounds(runtime::Stage& stage) const {
        constexpr uint32_t kMostSamples = 16;
        const uint32_t samples = std::min(frames_, kMostSamples);
        pack::Box bounds;
        for (uint32_t sample = 0; sample < samples; ++sample)
            bounds.add(stage.bounds(shotOfFrame(options_, sample * (frames_ - 1) / (samples - 1))));
        return bounds;
    }

    void drawPack(Job& job, size_t task) {
        const auto& [file, output] = tasks_[task];
        const pack::Pack pack(job.read(file), file);
        runtime::Stage stage = runtime::stagePack(pack);
        const bool steadies = frames_ > 1 && runtime::framesScene(pack, shotOfFrame(options_, 0));
        const auto framed = steadies ? std::optional(sequenceBounds(stage)) : std::nullopt;

        Background writing;  // of the frame before, while the next is drawn
        for (uint32_t frame = 0; frame < frames_; ++frame) {
            runtime::Shot shot = shotOfFrame(options_, frame);
            shot.framed = framed;
            const std::string path = options_.frames && !sheet_ ? pathOfFrame(output, frame) : output;
            Image picture = draw(stage, shot, result_.pictures.emplace_back(RenderedPicture{file, path, shot.time}));
            if (sheet_) {
                sheet_->place(task * frames_ + frame, picture, captionOf(file, shot));
            } else {
                writing.start([this, &job, path, picture = std::move(picture)] {
                    job.outputs.write(path, encodePng(picture), ifExists_);
                });
            }
            if (progress_) progress_(task * frames_ + frame + 1, tasks_.size() * frames_, file);
        }
        writing.finish();

        const auto isBlank = [](const RenderedPicture& picture) { return picture.statistics.draws == 0; };
        if (std::all_of(result_.pictures.end() - frames_, result_.pictures.end(), isBlank))
            job.diagnostics.warning("render/blank", {file}, "nothing is drawn",
                                    "check the camera, the time, and that the materials have passes");
    }

    Image draw(runtime::Stage& stage, const runtime::Shot& shot, RenderedPicture& record) {
        Stopwatch stopwatch;
        const runtime::Frame frame = stage.frame(shot);
        record.buildSeconds = stopwatch.lap();
        record.statistics = runtime::statisticsOf(frame);
        runtime::Device& opened = device();
        stopwatch.lap();
        Image picture = opened.draw(frame);
        record.drawSeconds = stopwatch.lap();
        return picture;
    }

    std::string captionOf(const std::string& file, const runtime::Shot& shot) const {
        std::string caption(stemOf(file));
        if (options_.frames && options_.framesPerSecond) caption += fmt::format("  {:.2f} s", shot.time);
        if (options_.turntable) caption += fmt::format("  {:.0f} deg", shot.orbit.value_or(0));
        return caption;
    }

    void writeSheet() {
        const std::string& path = tasks_.front().output;
        Job job;
        if (!job.run(path, [&] { job.outputs.write(path, encodePng(sheet_->image()), ifExists_); }))
            result_.pictures.clear();
        result_.diagnostics.append(job.diagnostics);
    }

    const RenderOptions& options_;
    std::vector<RenderTask> tasks_;
    const Progress& progress_;
    uint32_t frames_;
    IfExists ifExists_;
    std::optional<ContactSheet> sheet_;
    std::unique_ptr<runtime::Device> device_;
    Rendering result_;
    bool askedForDevice_ = false;
    Background opening_;  // last, so that it ends before what it writes to
};

}  // namespace

void addRenderOptions(OptionList& list, RenderOptions& options) {
    list.value("-o,--output", "FILE.png|DIR/", options.output, "Where the pictures go (default: beside each pack)")
        .path();
    list.flag("--force", options.force, "Replace a picture that lies beside its pack");
    list.choice<runtime::Backend>("--backend", options.backend, backendChoices(), "The graphics API (default: gl)");
    list.choice<runtime::DeviceKind>("--device", options.device, deviceChoices(),
                                     "What draws (default: any, which is a GPU if there is one)");
    addShotOptions(list, options.shot);
    list.between("--frames", "N", options.frames, 1U, kMaxRenderedFrames,
                 "Draw a sequence from --time on, numbered where the output has #### or at its end");
    list.positive<double>("--fps", "RATE", options.framesPerSecond,
                          "Frames a second (default: 24; on a turntable, time stands still)");
    list.flag("--turntable", options.turntable, "Go once round the scene, in 36 frames or --frames");
    list.flag("--contact-sheet", options.contactSheet, "Put all pictures on one sheet, each 320x240 or --size");
    list.value("--columns", "N", options.columns, "Of the contact sheet");
    list.choice<bool>("--culling", options.shot.culls, {{"on", true}, {"off", false}},
                      "Off also draws what is out of sight, which should change no pixel");
}

Rendering runRender(const std::vector<std::string>& inputs, RenderOptions options, const Progress& progress) {
    settleRenderOptions(options);
    return RenderRun(options, planRendering(inputs, options), progress).run();
}

}  // namespace ogrecook
