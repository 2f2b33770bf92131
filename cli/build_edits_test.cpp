#include <filesystem>
#include <random>

#include "formats/base/paths.h"
#include "testing/sample_project.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

// A sanitized program takes several times as long to start.
#ifdef OGRECOOK_SANITIZE
constexpr int kEditSteps = 30;
#else
constexpr int kEditSteps = 150;
#endif

// Names come from small pools, so that edits keep meeting each other's files. Missing things only warn.
class RandomEditor {
public:
    explicit RandomEditor(uint32_t seed) : random_(seed) {
        for (const char* name : {"n0", "n1", "n2"}) testing::addSampleAsset(project, name);
        setOptions();
    }

    uint32_t below(uint32_t count) { return random_() % count; }

    // Returns what it did.
    std::string edit() {
        const std::string name = anyName();
        const std::string folder = below(3) == 0 ? "overrides/" : below(2) == 0 ? "media/" : "media/deep/";
        switch (below(9)) {
            case 0: return write(folder + name + ".tga", testing::greyTexture(below(3)));
            case 1: return write(folder + name + ".material", testing::texturedMaterial(anyName(), anyName() + ".tga"));
            case 2:
            case 3: return write("models/" + name + ".mesh.xml", testing::squareMeshXml(anyName(), 1 + below(2)));
            case 4: return setOptions();
            default: return editFile(name);
        }
    }

    const testing::TempFolder project;

private:
    std::string anyName() { return fmt::format("n{}", below(5)); }

    std::string write(const std::string& name, const std::string& text) {
        project.write(name, text);
        return "write " + name;
    }

    std::string setOptions() {
        const std::string keys =
            fmt::format("allow-missing = true\ncompress = {}\nexclude = '**/{}.mesh'", below(2) == 0, anyName());
        return write("ogrecook.toml", (below(3) == 0 ? "ogre = '1.7'\n" : "") + testing::sampleProjectFile(keys));
    }

    std::string editFile(const std::string& newStem) {
        namespace fs = std::filesystem;
        const std::string top = project / std::array{"models", "media", "overrides", "build/packs"}.at(below(4));
        const std::vector<std::string> files = isFolder(top) ? listFiles(top) : std::vector<std::string>();
        if (files.empty()) return "nothing";
        const std::string path = joinPath(top, files[below(files.size())]);
        const uint32_t kind = below(4);
        if (kind == 0 || path.ends_with(".pack")) return fs::remove(path), "delete " + path;
        if (kind == 1) return fs::last_write_time(path, fs::file_time_type::clock::now()), "touch " + path;
        if (kind == 2 && path.ends_with(".tga")) {
            const auto time = fs::last_write_time(path);
            project.write(path.substr(project.path().size() + 1), testing::greyTexture(below(256)));
            return fs::last_write_time(path, time), "change with the same size and time " + path;
        }
        fs::rename(path, joinPath(folderOf(path), newStem + std::string(fileNameOf(path).substr(newStem.size()))));
        return "rename " + path;
    }

    std::mt19937 random_;
};

void editAndCompare(uint32_t seed, bool withCache) {
    RandomEditor editor(seed);
    const testing::TempFolder cache;
    std::vector<std::string> command{testing::programPath(), "build", editor.project.path()};
    if (withCache) command.insert(command.end(), {"--cache", cache.path()});
    double cleanSeconds = 0.02;
    for (int step = 0; step < kEditSteps; ++step) {
        std::string edits = editor.edit();
        if (editor.below(4) == 0) {
            // The edit after the kill may take away what the killed build was making.
            std::vector<std::string> killed{"timeout", "--foreground", "--signal=KILL",
                                            std::to_string(cleanSeconds * (50 + editor.below(50)) / 100)};
            killed.insert(killed.end(), command.begin(), command.end());
            testing::runProgram(killed);
            edits += ", kill, " + editor.edit();
        }
        const testing::ProcessResult incremental = testing::runProgram(command);
        const testing::TempFolder fresh;
        const testing::ProcessResult clean = testing::runOgrecook({"build", editor.project.path(), "-o", fresh.path()});
        cleanSeconds = clean.seconds;
        INFO("step ", step, ": ", edits, "\n", incremental.err);
        REQUIRE(incremental.status == 0);
        REQUIRE(clean.status == 0);
        REQUIRE(std::count(incremental.err.begin(), incremental.err.end(), '\n') ==
                std::count(clean.err.begin(), clean.err.end(), '\n'));
        REQUIRE((testing::snapshotOf(editor.project / "build") == testing::snapshotOf(fresh.path())));
    }
}

TEST_CASE("after any edit or kill, an incremental build equals a clean one") { editAndCompare(1, false); }

TEST_CASE("after any edit or kill, a build with a cache equals a clean one") { editAndCompare(2, true); }

}  // namespace
}  // namespace ogrecook
