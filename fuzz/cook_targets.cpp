// Inputs that refer to other files, taken as far as they go: checked, cooked, opened as a pack and made into a frame.

#include "converters/jobs/check.h"
#include "converters/jobs/cook.h"
#include "formats/base/os.h"
#include "formats/image/encode.h"
#include "fuzz/target.h"
#include "runtime/renderer/renderer.h"
#include "testing/pack_sketch.h"
#include "testing/process.h"
#include "testing/sample_models.h"

namespace ogrecook::fuzz {
namespace {

// Holds a few small files for inputs to find, under names that the test data uses.
struct Workbench : testing::TempFolder {
    Workbench() {
        write("chef.mesh", testing::meshBytes(testing::sampleMesh()).bytes());
        write("sample.skeleton", testing::skeletonBytes(testing::sampleSkeleton()).bytes());
        write("valley_heights.png", asBytes(encodePng(Image(17, 17))));
    }
};

void makeFrame(const pack::Pack& pack) { runtime::stagePack(pack).frame({.width = 32, .height = 24, .time = 0.1}); }

// `name` tells the kind of file.
void checkAndCook(const std::string& name, const Blob& bytes, bool checkable, Job& job) {
    static const Workbench kBench;
    const std::string input = kBench.write(name, bytes.bytes());
    const std::unique_ptr<const char, int (*)(const char*)> removal(input.c_str(), std::remove);
    if (checkable) {
        Job checking;
        checkPaths(checking, {input}, {},
                   {.mend = true, .sink = [](size_t /*rank*/, std::vector<Diagnostic>& /*findings*/) {}});
    }
    CookOptions options;
    options.pack.allowMissing = true;
    runCook(job, input, kBench / "out.pack", options);
    if (job.diagnostics.hasErrors()) return;
    job.outputs.publish();
    std::optional<pack::Pack> cooked;
    mustSucceed([&] { cooked.emplace(os::readFile(kBench / "out.pack"), "out.pack"); });
    makeFrame(*cooked);
}

const Target kScriptTarget("script", [](const Blob& bytes, Job& job) {
    const auto has = [&](std::string_view word) { return bytes.text().find(word) != std::string_view::npos; };
    const char* name = has("emitter")  ? "a.particle"
                       : has("zorder") ? "a.overlay"
                       : has("glyph")  ? "a.fontdef"
                                       : "a.material";
    checkAndCook(name, bytes, true, job);
});

const Target kShaderTarget("shader", [](const Blob& bytes, Job& job) { checkAndCook("a.shader", bytes, true, job); });

const Target kMapTarget("bsp", [](const Blob& bytes, Job& job) { checkAndCook("a.bsp", bytes, true, job); });

const Target kConfigTarget("config", [](const Blob& bytes, Job& job) { checkAndCook("a.cfg", bytes, false, job); });

const Target kSceneTarget("scene", [](const Blob& bytes, Job& job) { checkAndCook("a.scene", bytes, false, job); });

const Target kPackTarget("pack", [](const Blob& bytes, Job& /*job*/) {
    makeFrame(pack::Pack(testing::resealed(bytes), "input"));
});

}  // namespace
}  // namespace ogrecook::fuzz
