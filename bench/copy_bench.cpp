// Jobs that no other tool does, beside the time that copying their input takes.

#include "bench/harness.h"
#include "formats/image/encode.h"
#include "testing/sample_models.h"

namespace ogrecook::bench {
namespace {

void raceCopying(Track& track, std::string name, const Arguments& command, const Arguments& inputs) {
    Commands copies;
    for (const std::string& input : inputs) copies.push_back({"cp", "--reflink=never", input, "copy"});
    track.race({std::move(name), {ours(command)}, "cp", copies, 0, {"out", "copy"}});
}

// Smooth with a little noise, like a rendered picture.
Image shadedImage(uint32_t side) {
    Image image(side, side);
    for (uint32_t y = 0; y < side; ++y) {
        for (uint32_t x = 0; x < side; ++x) {
            const std::array<uint32_t, kRgbaBytes> colour{x / 8 + x * y % 3, y / 8, (x + y) / 16, UINT8_MAX};
            std::ranges::copy(colour, image.at(x, y));
        }
    }
    return image;
}

const Suite kCopySuite("copy", [](Track& track) {
    for (const auto& [size, cells] : {std::pair("2k triangles", 32), std::pair("1M triangles", 708)}) {
        Mesh mesh = testing::skinnedSheet(cells);
        mesh.subMeshes.front().material = "BaseWhite";
        track.folder().write("a.mesh", testing::meshBytes(mesh).bytes());
        track.folder().write(mesh.skeleton, testing::skeletonBytes(testing::animatedSkeleton(256, 1, 10)).bytes());
        track.prepare(ours({"convert", "a.mesh", "--optimize", "-o", "b.mesh"}));
        track.prepare(ours({"cook", "a.mesh", "-o", "a.pack"}));
        raceCopying(track, fmt::format("info, {}", size), {"info", "a.mesh"}, {"a.mesh"});
        raceCopying(track, fmt::format("check, {}", size), {"check", "a.mesh"}, {"a.mesh"});
        raceCopying(track, fmt::format("diff with a reordered copy, {}", size), {"diff", "a.mesh", "b.mesh"},
                    {"a.mesh", "b.mesh"});
        raceCopying(track, fmt::format("cook, {}", size), {"cook", "a.mesh", "-o", "out/a.pack"}, {"a.mesh"});
        raceCopying(track, fmt::format("info of a pack, {}", size), {"info", "a.pack"}, {"a.pack"});
    }
    for (const uint32_t side : {256, 4096}) {
        track.folder().write("a.png", encodePng(shadedImage(side)));
        track.folder().write("a.material", "material A { technique { pass { texture_unit { texture a.png } } } }");
        raceCopying(track, fmt::format("compare, {0} x {0}", side), {"compare", "a.png", "a.png"}, {"a.png", "a.png"});
        raceCopying(track, fmt::format("cook a texture of {0} x {0} as BC1", side),
                    {"cook", "a.material", "--texture-format", "bc", "-o", "out/a.pack"}, {"a.png"});
    }
});

}  // namespace
}  // namespace ogrecook::bench
