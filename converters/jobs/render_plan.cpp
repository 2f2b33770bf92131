#include "converters/jobs/render_plan.h"

#include <map>

#include "formats/base/paths.h"

namespace ogrecook {
namespace {

constexpr uint32_t kTurntableFrames = 36;
constexpr double kDefaultFramesPerSecond = 24;

// Each with its name in an output folder.
std::vector<RenderTask> packsAmong(const std::vector<std::string>& inputs) {
    std::vector<RenderTask> packs;
    for (const std::string& input : inputs) {
        if (!isFolder(input)) {
            packs.push_back({input, std::string(fileNameOf(input))});
            continue;
        }
        const size_t before = packs.size();
        for (const std::string& file : listFiles(input)) {
            if (extensionOf(file) == ".pack") packs.push_back({joinPath(input, file), file});
        }
        if (packs.size() == before) fail("file/not-found", {input}, "the folder holds no pack");
    }
    return packs;
}

}  // namespace

void settleRenderOptions(RenderOptions& options) {
    runtime::Shot& shot = options.shot;
    checkShot(shot);
    if (shot.width == 0) {
        const uint32_t shrink = options.contactSheet ? 2 : 1;
        shot.width = runtime::Shot{}.width / shrink;
        shot.height = runtime::Shot{}.height / shrink;
    }
    if (options.turntable && !options.frames) options.frames = kTurntableFrames;
    if (options.framesPerSecond && !options.frames) failUsage("--fps needs --frames or --turntable");
    if (options.columns > 0 && !options.contactSheet) failUsage("--columns needs --contact-sheet");
    if (!options.framesPerSecond && !options.turntable) options.framesPerSecond = kDefaultFramesPerSecond;
}

std::vector<RenderTask> planRendering(const std::vector<std::string>& inputs, const RenderOptions& options) {
    std::vector<RenderTask> tasks = packsAmong(inputs);
    const std::string& output = options.output;
    const bool toFile = isOneFileOutput(output);
    if (toFile && extensionOf(output) != ".png")
        failUsage(fmt::format("'{}' is not a .png", output), "end a folder's name with /");
    if (tasks.size() > 1 && toFile != options.contactSheet) {
        if (toFile) failUsage("several packs cannot go to one picture", "give -o FOLDER/, or --contact-sheet");
        failUsage("a contact sheet of several packs needs -o FILE.png");
    }

    std::map<std::string, std::string> writers;
    for (RenderTask& task : tasks) {
        const std::string beside = output.empty() ? task.pack : joinPath(output, task.output);
        task.output = toFile ? output : std::string(withoutExtension(beside)) + ".png";
        const auto [earlier, isNew] = writers.emplace(task.output, task.pack);
        if (!isNew && !options.contactSheet)
            failUsage(fmt::format("{} and {} would both be drawn to {}", earlier->second, task.pack, task.output));
    }
    return tasks;
}

runtime::Shot shotOfFrame(const RenderOptions& options, uint32_t frame) {
    runtime::Shot shot = options.shot;
    if (options.framesPerSecond) shot.time += frame / *options.framesPerSecond;
    if (options.turntable) shot.orbit = shot.orbit.value_or(0) + 360.0F * frame / options.frames.value_or(1);
    return shot;
}

std::string pathOfFrame(const std::string& output, uint32_t frame) {
    const size_t last = output.rfind('#');
    const size_t name = output.size() - fileNameOf(output).size();
    if (last == std::string::npos || last < name) return fmt::format("{}-{:04}.png", withoutExtension(output), frame);
    const size_t first = output.find_last_not_of('#', last) + 1;
    return fmt::format("{}{:0{}}{}", output.substr(0, first), frame, last + 1 - first, output.substr(last + 1));
}

}  // namespace ogrecook
