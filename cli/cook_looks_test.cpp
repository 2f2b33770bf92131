// Holds cooked and drawn scenes against the pictures of the real OGRE.

#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/image/decode.h"
#include "runtime/compare/compare.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

constexpr ImageTolerance kLooksTolerance{.threshold = 16, .maxPercent = 2};
constexpr uint32_t kSheetColumns = 5;
constexpr uint32_t kSheetRows = 4;

// White where either picture is not black.
Image coverageOf(const Image& first, const Image& second) {
    Image mask(first.width, first.height);
    for (size_t at = 0; at < mask.pixels.size(); at += kRgbaBytes) {
        const auto shows = [&](const Image& image) {
            return (image.pixels[at] | image.pixels[at + 1] | image.pixels[at + 2]) != 0;
        };
        std::fill_n(&mask.pixels[at], kRgbaBytes, shows(first) || shows(second) ? 255 : 0);
    }
    return mask;
}

Image sheetCellOf(const Image& image, uint32_t index) {
    Image cell(image.width / kSheetColumns, image.height / kSheetRows);
    for (uint32_t y = 0; y < cell.height; ++y) {
        std::copy_n(image.at(index % kSheetColumns * cell.width, index / kSheetColumns * cell.height + y),
                    cell.width * kRgbaBytes, cell.at(0, y));
    }
    return cell;
}

void checkLooksAlike(const Image& ogre, const Image& ours, const std::string& subject) {
    const Image mask = coverageOf(ogre, ours);
    const Comparison result = compareImages(ogre, ours, kLooksTolerance, &mask);
    INFO(subject, ": ", result.differingPercent(), "% of ", result.comparedPixels, " covered pixels differ");
    CHECK(result.comparedPixels > 1000);
    CHECK(result.passed);
}

std::vector<std::string> filesIn(const std::string& folder, std::string_view extension) {
    std::vector<std::string> paths;
    for (const std::string& name : listFiles(folder)) {
        if (extensionOf(name) == extension) paths.push_back(joinPath(folder, name));
    }
    REQUIRE_FALSE(paths.empty());
    return paths;
}

std::vector<std::string> materialNamesIn(const std::string& path) {
    std::vector<std::string> names;
    const Blob script = os::readFile(path);
    for (const std::string_view line : split(script.text(), '\n')) {
        if (line.starts_with("material ")) names.emplace_back(splitWords(line).at(1));
    }
    return names;
}

// One shape a material, in a grid that fills the picture, before a textured backdrop.
std::string sheetScene(const std::vector<std::string>& materials, bool onSpheres) {
    std::string shapes;
    for (int i = 0; i < static_cast<int>(materials.size()); ++i) {
        const int row = i / int{kSheetColumns};
        shapes += fmt::format(R"(<node><position x="{0}" y="{1}"/><rotation angleX="25" angleY="-30"/>
            <scale x="{2}" y="{2}" z="{2}"/><entity name="{3}" meshFile="{4}" material="{3}"/></node>)",
                              (i % int{kSheetColumns} - 2) * 112, 159 - row * 106, onSpheres ? 0.44 : 0.64,
                              materials[i], onSpheres ? "sphere.mesh" : "cube.mesh");
    }
    return fmt::format(R"(<scene formatVersion="1.1"><nodes>{}
        <node><position z="520"/><camera name="eye"><clipping near="50" far="2000"/></camera></node>
        <node><rotation angleX="-30" angleY="25"/><light name="sun" type="directional">
            <colourDiffuse r="0.8" g="0.8" b="0.7"/><colourSpecular r="1" g="1" b="1"/></light></node>
        <node><position x="-300" y="-100" z="300"/><light name="lamp"><colourDiffuse r="0.2" g="0.3" b="0.7"/></light></node>
        <node><position z="-100"/><scale x="4" y="4" z="4"/><entity name="back" meshFile="Prefab_Plane" material="Backdrop"/></node>
        </nodes><environment><colourAmbient r="0.3" g="0.3" b="0.3"/></environment></scene>)",
                       shapes);
}

struct LooksFolder : testing::TempFolder {
    void searchReferenceMedia() {
        const Blob list = os::readFile(joinPath(references, "folders.txt"));
        for (const std::string_view folder : splitWords(list.text())) folders.push_back(joinPath(references, folder));
    }

    void searchOwnMedia() {
        searchReferenceMedia();
        const std::string fonts = testing::corpusPath("rviz/ogre_media/fonts/liberation-sans");
        run({"convert", ownScenes, "-o", "made/"});
        run({"convert", joinPath(fonts, "LiberationSans-Bold.ttf"), "-o", "made/Built.fontdef"});
        folders.insert(folders.end(), {ownScenes, fonts, *this / "made"});
    }

    void run(const std::vector<std::string>& arguments) const {
        const testing::ProcessResult result = testing::runOgrecook(arguments, path());
        REQUIRE_MESSAGE(result.status == 0, result.err);
    }

    Image ours(const std::string& scene, const std::string& size) const {
        std::vector<std::string> cook{"cook", scene, "-o", "ours.pack"};
        for (const std::string& folder : folders) cook.insert(cook.end(), {"-I", folder});
        run(cook);
        run({"render", "ours.pack", "-o", "ours.png", "--size", size, "--time", "0.8"});
        return decodeImage(asBytes(read("ours.png")), "ours.png");
    }

    Image ogres(const std::string& scene, const std::string& size) const {
        std::vector<std::string> shot{testing::corpusPath("../judge/ogre-shot"), scene, "ogre.png", size, "0.8"};
        shot.insert(shot.end(), folders.begin(), folders.end());
        const testing::ProcessResult result = testing::runProgram(shot, path());
        REQUIRE_MESSAGE(result.status == 0, result.err);
        return decodeImage(asBytes(read("ogre.png")), "ogre.png");
    }

    const std::string references = testing::corpusPath("../looks");
    const std::string ownScenes = testing::sourcePath("testdata/looks");
    std::vector<std::string> folders;
};

}  // namespace

TEST_CASE_FIXTURE(LooksFolder, "the reference scenes look as in OGRE") {
    SKIP_WITHOUT_CORPUS();
    searchReferenceMedia();
    for (const std::string& scene : filesIn(references, ".scene")) {
        const std::string picture = fmt::format("{}.png", withoutExtension(scene));
        checkLooksAlike(decodeImage(os::readFile(picture).bytes(), picture), ours(scene, "480x360"), scene);
    }
}

TEST_CASE_FIXTURE(LooksFolder, "nodes, lights, cameras, skies and overlays look as in OGRE") {
    SKIP_WITHOUT_CORPUS();
    searchOwnMedia();
    for (const std::string& scene : filesIn(ownScenes, ".scene"))
        checkLooksAlike(ogres(scene, "640x480"), ours(scene, "640x480"), scene);
}

TEST_CASE_FIXTURE(LooksFolder, "each material feature looks as in OGRE") {
    SKIP_WITHOUT_CORPUS();
    searchOwnMedia();
    for (const std::string_view sheet : {"alpha", "blending", "combining", "sampling", "surfaces"}) {
        const std::vector<std::string> names = materialNamesIn(fmt::format("{}/{}.material", ownScenes, sheet));
        REQUIRE(names.size() <= kSheetColumns * kSheetRows);
        const std::string scene = write("sheet/a.scene", sheetScene(names, sheet == "surfaces"));
        const Image ogre = ogres(scene, "640x480");
        const Image image = ours(scene, "640x480");
        for (uint32_t i = 0; i < names.size(); ++i)
            checkLooksAlike(sheetCellOf(ogre, i), sheetCellOf(image, i), names[i]);
    }
}

}  // namespace ogrecook
