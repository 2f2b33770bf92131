#pragma once

#include "converters/jobs/cook.h"
#include "formats/pack/pack.h"
#include "runtime/renderer/renderer.h"
#include "testing/support.h"

namespace ogrecook::testing {

// A map or a terrain, cooked and drawn within the test's process: tests of worlds take many pictures.
class CookedWorld {
public:
    explicit CookedWorld(const std::string& input, const CookOptions& options = {})
        : pack_(cook(input, options), input), stage_(runtime::stagePack(pack_)) {}

    const pack::Pack& pack() const { return pack_; }
    const Diagnostics& diagnostics() const { return job_.diagnostics; }

    size_t triangles(const runtime::Shot& shot) { return statisticsOf(stage_.frame(shot)).triangles; }

    Image draw(const runtime::Shot& shot, runtime::Backend backend = runtime::Backend::OpenGl) {
        // Left open, since a driver may be gone by the time that statics are destroyed.
        static std::array<runtime::Device*, runtime::kBackendNames.size()> devices{};
        runtime::Device*& device = devices[static_cast<size_t>(backend)];
        if (device == nullptr) device = runtime::openDevice(backend, runtime::DeviceKind::Software).release();
        return device->draw(stage_.frame(shot));
    }

private:
    Blob cook(const std::string& input, const CookOptions& options) {
        const std::string output = folder_ / "world.pack";
        if (!job_.run(input, [&] { runCook(job_, input, output, options); })) {
            throw Error(job_.diagnostics.items().back());
        }
        return job_.read(output);
    }

    TempFolder folder_;
    Job job_;
    pack::Pack pack_;
    runtime::Stage stage_;
};

}  // namespace ogrecook::testing
