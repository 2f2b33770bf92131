// Past a limit of docs/limits.md, a small file is refused by name within a small address space.

#include "testing/support.h"

namespace ogrecook {
namespace {

// `pattern` for each number below `count`.
std::string numberedLines(std::string_view pattern, size_t count) {
    std::string text;
    for (size_t number = 0; number < count; ++number) text += fmt::format(fmt::runtime(pattern), number);
    return text;
}

struct Excess {
    std::string file;
    std::string text;
    std::string command;
    std::string code;
};

std::vector<Excess> excesses() {
    const std::string wideParent = "material P {\n" + numberedLines("technique T{} {{ }}\n", 3000) + "}\n";
    const std::string particles = "particle_system S {\nquota 1000000000\nemitter Point { emission_rate 1e9 }\n}";
    // The header of a TGA, 40,000 pixels a side.
    const std::string picture("\0\0\x0A\0\0\0\0\0\0\0\0\0\x40\x9C\x40\x9C\x18\0", 18);
    return {
        {"a.material", "material M " + numberedLines("{{ a ", 1000), "check a.material", "syntax/too-deep"},
        {"a.material", wideParent + numberedLines("material M{} : P {{ }}\n", 3000), "check a.material",
         "inherit/too-deep"},
        {"a.material", wideParent + "material M : P {\ntechnique * {\n" + numberedLines("pass {{ }}\n", 3000) + "}\n}",
         "check a.material", "inherit/too-deep"},
        {"a.material",
         "set $a \"" + numberedLines("{} ", 50000) + "\"\nmaterial M {\nlod_values " + numberedLines("$a ", 900) +
             "\n}",
         "check a.material", "syntax/too-large"},
        {"a.material", "material M { technique { pass { texture_unit { anim_texture a.png 2000000000 1 } } } }",
         "cook a.material --allow-missing", "material/too-many-frames"},
        {"a.scene", "<scene><nodes>" + numberedLines("<node>", 10000), "cook a.scene", "xml/syntax"},
        {"a.tga", picture, "check a.tga", "image/too-large"},
        {"a.cfg", "PageSource=Heightmap\nHeightmap.image=a.png\nPageSize=65537\n", "cook a.cfg", "terrain/setting"},
        {"a.particle", particles, "cook a.particle && \"$0\" render a.pack --time 10", "render/particle-limit"},
    };
}

}  // namespace

TEST_CASE("what is past a limit is refused within 1 GiB of address space") {
#if defined(OGRECOOK_SANITIZE) || defined(OGRECOOK_SANITIZE_THREADS)
    const std::string limit;  // a sanitizer reserves terabytes
#else
    const std::string limit = "ulimit -v 1048576; export LP_NUM_THREADS=1; ";
#endif
    for (const Excess& excess : excesses()) {
        const testing::TempFolder folder;
        folder.write(excess.file, excess.text);
        // Each thread reserves a stack and a heap.
        const testing::ProcessResult result = testing::runProgram(
            {"sh", "-c", fmt::format("{}\"$0\" {} -j 1", limit, excess.command), testing::programPath()},
            folder.path());
        const std::string said = result.out + result.err;
        INFO(excess.command, ": ", said.substr(0, 500));
        CHECK(result.status == 1);
        CHECK(testing::contains(said, "[" + excess.code + "]"));
    }
}

}  // namespace ogrecook
