#include "converters/cook/cook_fixture.h"
#include "formats/pack/texture_layout.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

struct TextureFolder : testing::CookFixture {
    pack::Pack cookTextures(std::initializer_list<std::string_view> names, TextureOptions textureOptions = {}) {
        return cook([&](PackBuilder& builder) {
            for (const std::string_view name : names)
                builder.textures.named(name, {{"m.material", 3}, "material 'M'"}, textureOptions);
        });
    }
};

}  // namespace

TEST_CASE_FIXTURE(TextureFolder, "a texture of any size gets all its mipmaps") {
    Image stripes = plainImage(10, 3, {200, 0, 0, 255});
    for (size_t pixel = 0; pixel < stripes.pixelCount(); pixel += 2) stripes.pixels[pixel * kRgbaBytes] = 0;
    write("stripes.png", encodePng(stripes));
    const pack::Pack pack = cookTextures({"..\\art\\STRIPES.PNG"});
    const auto& texture = pack.at<pack::Texture>(0);
    CHECK(texture.levels == 4);
    CHECK(pack[texture.texels][pack::surfaceOf(texture, 0, 3).offset] == 100);
}

TEST_CASE_FIXTURE(TextureFolder, "equal textures are stored once") {
    writeImage("a.png");
    write("b.png", encodePng(plainImage(8, 8, {9, 9, 9, 255}), PngEffort::Small, {{"Title", "other bytes"}}));
    writeImage("c.png", 16, 4);
    const pack::Pack pack = cookTextures({"a.png", "A.png", "b.png", "c.png"});
    const auto textures = pack.all<pack::Texture>();
    REQUIRE(textures.size() == 3);
    CHECK(textures[0].texels == textures[1].texels);
    CHECK(textures[0].texels != textures[2].texels);
}

TEST_CASE_FIXTURE(TextureFolder, "a cube map is gathered from six files, in the order of the axes") {
    uint8_t red = 0;
    for (const std::string_view side : {"RT", "lf", "up", "dn", "fr", "bk"})
        writeImage(fmt::format("sky_{}.png", side), side == "dn" ? 2 : 8, 8, {++red, 0, 0, 255});
    const pack::Pack pack = cookTextures({"sky.png"}, {.cube = true});
    const auto& cube = pack.at<pack::Texture>(0);
    REQUIRE(cube.faces == 6);
    for (uint32_t face = 0; face < 6; ++face)
        CHECK(pack[cube.texels][pack::surfaceOf(cube, face, 0).offset] == face + 1);
}

TEST_CASE_FIXTURE(TextureFolder, "block compression follows alpha, and keeps to the size limit") {
    writeImage("solid.png", 150, 50);
    writeImage("glass.png", 8, 8, {1, 2, 3, 4});
    options = {.textureEncoding = TextureEncoding::Blocks, .maxTextureSize = 64};
    const pack::Pack pack = cookTextures({"solid.png", "glass.png"});
    const auto textures = pack.all<pack::Texture>();
    CHECK(textures[0].format == pack::TexelFormat::Bc1);
    CHECK(textures[0].width == 40);
    CHECK(textures[0].height == 12);
    CHECK(textures[1].format == pack::TexelFormat::Bc3);

    const pack::Pack exact = cookTextures({"solid.png"}, {.exact = true});
    CHECK(exact.at<pack::Texture>(0).format == pack::TexelFormat::Rgba8);
    CHECK(exact.at<pack::Texture>(0).width == 150);
}

TEST_CASE_FIXTURE(TextureFolder, "a missing texture is reported once, with who asked for it") {
    const pack::Pack pack = cookTextures({"gone.png", "gone.png"});
    REQUIRE(job.diagnostics.items().size() == 1);
    CHECK(
        toString(job.diagnostics.items()[0]) ==
        "m.material:3: error: material 'M' asks for the texture 'gone.png', which was not found [ref/missing-texture]");
    CHECK(pack.text(pack.at<pack::Texture>(0).name) == "(missing)");
}

}  // namespace ogrecook
