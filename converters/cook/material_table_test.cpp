#include "converters/cook/cook_fixture.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

struct MaterialFolder : testing::CookFixture {
    // Cooks the material M of a script.
    const pack::Material& lower(std::string_view script, const MaterialTable::Aliases& aliases = {}) {
        for (const std::string_view name : {"a.png", "wall_normal.png", "f_0.png", "f_1.png"}) writeImage(name);
        write("m.material", script);
        pack::Index index = 0;
        cooked = std::make_unique<pack::Pack>(cook(
            [&](PackBuilder& builder) { index = builder.materials.named("M", {}, MaterialUse::Surface, aliases); }));
        return cooked->at<pack::Material>(index);
    }
    const pack::Pass& lowerPass(std::string_view lines) {
        const pack::Material& material = lower(fmt::format("material M {{ technique {{ pass {{\n{}\n}} }} }}", lines));
        return (*cooked)[material.passes].front();
    }
    const pack::Layer& firstLayer() const { return cooked->at<pack::Layer>(0); }
    std::string_view firstTexture() const { return cooked->text(cooked->at<pack::Texture>(0).name); }

    std::unique_ptr<pack::Pack> cooked;
};

}  // namespace

TEST_CASE_FIXTURE(MaterialFolder, "a material of OGRE 0.9 is one pass") {
    const pack::Material& material =
        lower("M\n{\n scene_blend add\n filtering none\n {\n texture a.png\n alpha_rejection greater 51\n }\n}\n");
    const pack::Pass& pass = (*cooked)[material.passes].front();
    CHECK(material.sortByDepth);
    CHECK_FALSE(pass.raster.depthWrite);
    CHECK(pass.raster.colourBlend.destination == pack::BlendFactor::One);
    CHECK(pass.alphaReference == doctest::Approx(0.2));
    CHECK(firstLayer().sampler.magnify == pack::Filter::Nearest);
    CHECK(job.diagnostics.items().empty());
}

TEST_CASE_FIXTURE(MaterialFolder, "a fixed-function technique is preferred to an earlier one with programs") {
    const pack::Material& material =
        lower("material M {\n technique { pass { vertex_program_ref V {} } }\n technique { pass { lighting off } }\n}");
    CHECK_FALSE((*cooked)[material.passes].front().lighting.enabled);
    CHECK(job.diagnostics.items().empty());
}

TEST_CASE_FIXTURE(MaterialFolder, "a shader is approximated by its colour texture, with a warning") {
    const pack::Pass& pass = lowerPass(
        "fragment_program_ref F {}\n texture_unit { texture wall_normal.png }\n texture_unit { texture a.png }");
    CHECK(pass.layers.count == 1);
    CHECK(firstTexture() == "a.png");
    REQUIRE(job.diagnostics.count("material/approximated") == 1);
    CHECK(testing::contains(job.diagnostics.items()[0].message, "no fixed-function technique"));
}

TEST_CASE_FIXTURE(MaterialFolder, "numbered frames share their duration") {
    lowerPass("texture_unit { anim_texture f.png 2 0.5 }");
    CHECK(firstLayer().frames.count == 2);
    CHECK(firstLayer().framesPerSecond == 4);
    CHECK(testing::thrownBy([&] { lowerPass("texture_unit { anim_texture f.png 999999 1 }"); }).code ==
          "material/too-many-frames");
}

TEST_CASE_FIXTURE(MaterialFolder, "manual colours and alphas keep out of each other's way") {
    lowerPass(
        "texture_unit {\n alpha_op_ex blend_manual src_manual src_manual 0.25 0.5 0.75\n"
        " colour_op_ex add src_texture src_manual 1 0.5 0\n}");
    CHECK(firstLayer().alphaFactor == 0.25F);
    CHECK(firstLayer().manualFirst.a == 0.5F);
    CHECK(firstLayer().manualSecond == Vec4(1, 0.5F, 0, 0.75F));
}

TEST_CASE_FIXTURE(MaterialFolder, "a submesh's alias replaces a texture, which is then not needed") {
    lower("material M { technique { pass { texture_unit Skin { texture gone.png } } } }", {{"Skin", "a.png"}});
    CHECK(firstTexture() == "a.png");
    CHECK(job.diagnostics.items().empty());
}

TEST_CASE_FIXTURE(MaterialFolder, "a misspelt material gets a suggestion") {
    write("m.material", "material Rock/Mossy {}");
    cook([](PackBuilder& builder) { builder.materials.named("Rock/Mosy", {{}, "entity 'e'"}); });
    REQUIRE(job.diagnostics.count("ref/missing-material") == 1);
    CHECK(job.diagnostics.items()[0].hint == "did you mean 'Rock/Mossy'?");
}

}  // namespace ogrecook
