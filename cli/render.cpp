#include "converters/jobs/render.h"

#include "cli/command.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

constexpr double kMillisecondsPerSecond = 1000;

Value describeRendering(const Rendering& rendering) {
    Value pictures = Value::array();
    for (const RenderedPicture& picture : rendering.pictures) {
        pictures.push(Value::object({{"pack", picture.pack},
                                     {"file", picture.file},
                                     {"time", picture.time},
                                     {"draws", picture.statistics.draws},
                                     {"triangles", picture.statistics.triangles},
                                     {"pipelines", picture.statistics.pipelines},
                                     {"textures", picture.statistics.textures},
                                     {"build_seconds", picture.buildSeconds},
                                     {"draw_seconds", picture.drawSeconds}}));
    }
    Value result = Value::object({{"pictures", pictures}});
    if (const auto& device = rendering.device)
        result.set("device",
                   Value::object({{"name", device->name}, {"driver", device->driver}, {"software", device->software}}));
    return result;
}

std::string statisticsText(const Rendering& rendering) {
    std::string text;
    if (rendering.device) text = fmt::format("device: {}; {}\n", rendering.device->name, rendering.device->driver);
    for (const RenderedPicture& picture : rendering.pictures) {
        const runtime::FrameStatistics& counts = picture.statistics;
        text += fmt::format("{} at {:g} s: {}, {}, {}, {}; built in {:.1f} ms, drawn in {:.1f} ms\n",
                            printable(picture.pack), picture.time, counted(counts.draws, "draw"),
                            counted(counts.triangles, "triangle"), counted(counts.pipelines, "pipeline"),
                            counted(counts.textures, "texture"), picture.buildSeconds * kMillisecondsPerSecond,
                            picture.drawSeconds * kMillisecondsPerSecond);
    }
    return text;
}

std::string writtenPictures(const std::vector<RenderedPicture>& pictures) {
    if (pictures.front().file == pictures.back().file) return fmt::format("wrote {}", pictures.front().file);
    return fmt::format("wrote {} pictures, {} to {}", pictures.size(), pictures.front().file, pictures.back().file);
}

}  // namespace

Command renderCommand() {
    struct State {
        RenderOptions options;
        bool statistics = false;
    };
    const auto state = std::make_shared<State>();
    Command command{
        .name = "render",
        .summary = "Draw packs to PNG, with no display and no GPU needed",
        .operands = "PACK|DIR...",
        .mostOperands = Command::kAnyNumber,
        .examples = {"ogrecook render model.pack -o model.png",
                     "ogrecook render map.pack -o view.png --backend vulkan --eye 0,0,64 --look-at 100,0,64 --fov-x 90",
                     "ogrecook render hero.pack -o walk/####.png --animation Walk --frames 24",
                     "ogrecook render packs/ -o all.png --contact-sheet"}};
    addRenderOptions(command.options, state->options);
    command.options.flag("--stats", state->statistics,
                         "Print the device, and each picture's draws, triangles and times");
    command.run = [state](const std::vector<std::string>& inputs, Console& console) {
        const Rendering rendering =
            runRender(inputs, state->options,
                      [&](size_t done, size_t total, std::string_view pack) { console.progress(done, total, pack); });
        if (state->statistics && !console.json) console.print(statisticsText(rendering));
        if (!rendering.pictures.empty()) console.status(writtenPictures(rendering.pictures));
        return console.finish(rendering.diagnostics, describeRendering(rendering));
    };
    return command;
}

}  // namespace ogrecook
