#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/value.h"
#include "formats/image/decode.h"
#include "runtime/compare/compare.h"
#include "testing/pack_sketch.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

using testing::contains;

struct RenderFolder : testing::TempFolder {
    // A square whose colour runs from black to white in a second.
    RenderFolder() {
        testing::PackSketch sketch;
        pack::Pass pass = testing::unlit();
        pass.colourWave = pack::ramp(1);
        sketch.add(testing::rectangle(-1, -1, 1, 1), sketch.material(pass));
        write("square.pack", sketch.writer.finishWhole());
    }

    testing::ProcessResult render(std::vector<std::string> arguments,
                                  const std::vector<std::string>& environment = {}) const {
        arguments.insert(arguments.begin(), {testing::programPath(), "render"});
        arguments.insert(arguments.begin(), environment.begin(), environment.end());
        arguments.insert(arguments.begin(), "env");
        return testing::runProgram(arguments, path());
    }
    Image picture(std::string_view name) const { return decodeImage(asBytes(read(name)), name); }
    int middleOf(std::string_view name) const {
        const Image image = picture(name);
        return *image.at(image.width / 2, image.height / 2);
    }
};

TEST_CASE_FIXTURE(RenderFolder, "render: the backends agree on every feature and the validation layer is silent") {
    write("all.pack", testing::everyFeature().writer.finishWhole());
    for (const std::string backend : {"gl", "vulkan", "d3d12"}) {
        INFO(backend);
        std::vector<std::string> validation{"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation", "VK_LOADER_DEBUG=layer"};
        // Not under libvkd3d, whose barriers are its own.
        if (backend == "vulkan")
            validation.emplace_back("VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT");
        const auto result = render({"-q", "all.pack", "square.pack", "-o", backend + "/", "--backend", backend,
                                    "--device", "software", "--size", "250x200", "--time", "0.7"},
                                   validation);
        REQUIRE(result.status == 0);
        CHECK(result.out == "");  // where the layer reports
        CHECK(contains(result.err, "Insert instance layer \"VK_LAYER_KHRONOS_validation\"") == (backend != "gl"));
        CHECK(!contains(result.err, "vkd3d_"));
        CHECK(compareImages(picture("gl/all.png"), picture(backend + "/all.png"), {}).differingPercent() <= 0.1);
    }
}

TEST_CASE_FIXTURE(RenderFolder, "render: the kept packs of each format version draw as they did") {
    const std::string kept = testing::sourcePath("testdata/packs");
    REQUIRE(render({kept, "-o", "out/", "--device", "software", "--size", "250x200", "--time", "0.7"}).status == 0);
    const std::vector<std::string> pictures = listFiles(path() + "/out");
    CHECK(pictures.size() == 5);
    for (const std::string& name : pictures) {
        INFO(name);
        const Image recorded = decodeImage(os::readFile(joinPath(kept, name)).bytes(), name);
        CHECK(compareImages(recorded, picture("out/" + name), {}).differingPercent() <= 0.1);
    }
}

TEST_CASE_FIXTURE(RenderFolder, "render: a picture beside its pack is not replaced unasked") {
    const auto first = render({"square.pack", "--time", "0.2", "--background", "1,0,0", "--format", "json"});
    REQUIRE(first.status == 0);
    CHECK(parseJson(first.out, "out")["pictures"].items().at(0)["triangles"].integer() == 2);
    CHECK(picture("square.png").width == 640);
    CHECK(*picture("square.png").at(0, 0) == 255);
    CHECK(middleOf("square.png") == 51);

    CHECK(render({"square.pack", "--time", "0.4"}).status != 0);
    CHECK(middleOf("square.png") == 51);
    CHECK(contains(render({"square.pack", "--time", "0.4", "--force", "--stats"}).out, "1 draw, 2 triangles"));
    CHECK(middleOf("square.png") == 102);
    CHECK(contains(render({"square.pack", "--force", "--eye", "0,0,5", "--look-at", "0,0,9"}).err, "render/blank"));
}

TEST_CASE_FIXTURE(RenderFolder, "render: sequences and turntables") {
    REQUIRE(
        render({"square.pack", "-o", "walk/##.png", "--size", "16x16", "--time", "0.2", "--frames", "3", "--fps", "5"})
            .status == 0);
    CHECK(middleOf("walk/00.png") == 51);
    CHECK(middleOf("walk/02.png") == 153);
    CHECK(!has("walk/03.png"));

    // Time stands still, and half way round the square is seen from behind.
    REQUIRE(
        render({"square.pack", "-o", "turn.png", "--size", "16x16", "--time", "0.2", "--turntable", "--frames", "4"})
            .status == 0);
    CHECK(middleOf("turn-0000.png") == 51);
    CHECK(middleOf("turn-0002.png") == 0);
    CHECK(middleOf("turn-0003.png") == 51);
}

TEST_CASE_FIXTURE(RenderFolder, "render: a bad pack does not stop the others or spoil a contact sheet") {
    write("damaged.pack", read("square.pack").substr(0, 200));
    const auto each = render({".", "-o", "out/", "--size", "16x16"});
    CHECK(each.status == 1);
    CHECK(contains(each.err, "damaged.pack"));
    CHECK((has("out/square.png") && !has("out/damaged.png")));

    CHECK(render({".", "-o", "sheet.png", "--contact-sheet", "--size", "80x60", "--time", "0.8"}).status == 1);
    const Image sheet = picture("sheet.png");
    CHECK(sheet.width == 2 * 80 + 3 * 4);
    CHECK(*sheet.at(sheet.width * 3 / 4, 34) == 204);
    CHECK(*sheet.at(sheet.width / 4, 34) == *sheet.at(0, 0));
}

TEST_CASE_FIXTURE(RenderFolder, "render: refusals have the right status and write nothing") {
    const std::vector<std::vector<std::string>> misuses{{"--size", "0x5"},
                                                        {"--size", "99999x5"},
                                                        {"--size", "5"},
                                                        {"--fov-x", "180"},
                                                        {"--background", "255,0,0"},
                                                        {"--time", "nan"},
                                                        {"--frames", "0"},
                                                        {"--fps", "3"},
                                                        {"--backend", "metal"},
                                                        {"-o", "square.jpg"},
                                                        {"--eye", "1,2,3", "--look-at", "1,2,3"},
                                                        {"square.pack", "-o", "square.png"}};
    for (std::vector<std::string> arguments : misuses) {
        INFO(arguments[0], " ", arguments[1]);
        arguments.emplace_back("square.pack");
        CHECK(render(arguments).status == 2);
    }
    CHECK(render({"square.pack", "--camera", "none"}).status == 1);
    CHECK(render({"square.pack", "--animation", "Walk"}).status == 1);

    const std::string nothing = path() + "/no-driver.json";
    for (const auto& [backend, package] :
         {std::pair("gl", "libegl-mesa0"), {"vulkan", "mesa-vulkan-drivers"}, {"d3d12", "mesa-vulkan-drivers"}}) {
        const auto result = render({"square.pack", "--backend", backend},
                                   {"__EGL_VENDOR_LIBRARY_FILENAMES=" + nothing, "VK_ICD_FILENAMES=" + nothing});
        CHECK(result.status == 3);
        CHECK(contains(result.err, package));
    }
    CHECK(!has("square.png"));
}

}  // namespace
}  // namespace ogrecook
