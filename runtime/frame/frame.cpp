#include "runtime/frame/frame.h"

namespace ogrecook::runtime {

void copyUploads(const Frame& frame, void* target) {
    for (const Upload& upload : frame.uploads)
        std::memcpy(static_cast<std::uint8_t*>(target) + upload.offset, upload.bytes.data(), upload.bytes.size());
}

FrameStatistics statisticsOf(const Frame& frame) {
    FrameStatistics statistics{.pipelines = frame.pipelines.size(), .textures = frame.textures.size()};
    for (const FrameViewport& viewport : frame.viewports) {
        statistics.draws += viewport.draws.size();
        for (const Draw& draw : viewport.draws) statistics.triangles += draw.indexCount() / 3;
    }
    return statistics;
}

}  // namespace ogrecook::runtime
