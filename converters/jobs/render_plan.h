#pragma once

// Which pictures `render` draws, and where they go.

#include "converters/jobs/render.h"

namespace ogrecook {

// Fills in the defaults that depend on other settings. Throws a usage error where settings contradict each other.
void settleRenderOptions(RenderOptions& options);

struct RenderTask {
    std::string pack;
    std::string output;  // before frames are numbered
};

std::vector<RenderTask> planRendering(const std::vector<std::string>& inputs, const RenderOptions& options);

runtime::Shot shotOfFrame(const RenderOptions& options, uint32_t frame);

// The last run of # in the file's name becomes the number; with none, "walk.png" becomes "walk-0007.png".
std::string pathOfFrame(const std::string& output, uint32_t frame);

}  // namespace ogrecook
