#pragma once

#include "converters/jobs/batch.h"
#include "converters/jobs/shot_options.h"

namespace ogrecook {

inline constexpr uint32_t kMaxRenderedFrames = 100000;

struct RenderOptions {
    runtime::Shot shot{.width = 0, .height = 0};  // the default size depends on contactSheet
    runtime::Backend backend = runtime::Backend::OpenGl;
    runtime::DeviceKind device = runtime::DeviceKind::Any;
    std::optional<uint32_t> frames;
    std::optional<double> framesPerSecond;
    bool turntable = false;
    bool contactSheet = false;
    uint32_t columns = 0;
    std::string output;
    bool force = false;
};

void addRenderOptions(OptionList& list, RenderOptions& options);

struct RenderedPicture {
    std::string pack;
    std::string file;
    double time = 0;
    runtime::FrameStatistics statistics;
    double buildSeconds = 0;  // from the pack to the frame
    double drawSeconds = 0;   // from the frame to pixels, uploads and shader compilation included
};

struct Rendering {
    std::vector<RenderedPicture> pictures;
    std::optional<runtime::DeviceDescription> device;
    Diagnostics diagnostics;
};

// Draws each pack, and those in each folder, on one device. A bad pack does not stop the others.
Rendering runRender(const std::vector<std::string>& inputs, RenderOptions options, const Progress& progress = {});

}  // namespace ogrecook
