#include "formats/quake3/shader.h"

#include "formats/base/job.h"
#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook::quake3 {
namespace {

Shader onlyShader(std::string_view text) {
    Diagnostics diagnostics;
    const std::vector<Shader> shaders = readShaders(text, "a.shader", diagnostics);
    CHECK(diagnostics.items().empty());
    REQUIRE(shaders.size() == 1);
    return shaders.front();
}

TEST_CASE("a mixed-case blend, an unknown blend and a good shader all load, with one warning") {
    Diagnostics diagnostics;
    const std::vector<Shader> shaders = readShaders(
        "a { { map x BlendFunc gl_Dst_Color GL_zero } }\n"
        "b { { map x\n  blendFunc GL_ONE GL_ONE_MINUS_SRC_ALFA } }\n"
        "c { { map x blendFunc blend } }",
        "a.shader", diagnostics);
    REQUIRE(shaders.size() == 3);
    CHECK(shaders[0].stages[0].blend == kFilter);
    CHECK(shaders[1].stages[0].blend == kAdd);
    CHECK(shaders[2].stages[0].blend == kAlphaBlend);
    CHECK(diagnostics.items().empty());
    CHECK((shaders[0].findings.empty() && shaders[2].findings.empty()));
    REQUIRE(shaders[1].findings.size() == 1);
    CHECK(toString(shaders[1].findings[0].place) == "a.shader:3:20");
    CHECK(shaders[1].findings[0].hint == "did you mean 'GL_ONE_MINUS_SRC_ALPHA'?");
}

TEST_CASE("shaders are read by token, with any line ends and comments") {
    const Shader shader = onlyShader(
        "\xEF\xBB\xBF// first\rTextures\\A.tga{qer_editorimage a b\rcull none /* two\r\nlines */ sort additive\r"
        "{animMap 2.5f a \"b c\" d}{map $LightMap\r\ndepthFunc equal}}");
    CHECK(shader.findings.empty());
    CHECK(shaderKey(shader.name) == "textures/a");
    CHECK(shader.cull == Cull::ShowBoth);
    CHECK(shader.sort == sort::kAdditive);
    REQUIRE(shader.stages.size() == 2);
    CHECK(shader.stages[0].framesPerSecond == 2.5F);
    REQUIRE(shader.stages[0].images.size() == 3);
    CHECK(shader.stages[0].images[1].name == "b c");
    CHECK(shader.stages[0].images[1].line == 5);
    CHECK(shader.stages[1].uvSource == UvSource::Lightmap);
    CHECK(shader.stages[1].depthEqual);
}

TEST_CASE("a stage's defaults follow from its other lines") {
    const Shader shader =
        onlyShader("a { { map x rgbGen vertex } { map x blendFunc add } { depthWrite map x blendFunc add } }");
    CHECK(shader.stages[0].alpha == Generator::Vertex);
    CHECK(shader.stages[0].depthWrite);
    CHECK(!shader.stages[1].depthWrite);
    CHECK(shader.stages[2].depthWrite);
}

TEST_CASE("slips in a shader are read as the game reads them, with a warning each") {
    const Shader shader = onlyShader(
        "a {\nfogParms (1 0.5 0) 200\nsparkle 1 2\n{ map x\ntcMod turb sin 0.2 0.3 0.4 0.5\ntcMod scale 2\n}\n{ }\n}");
    CHECK(shader.fog->colour == Vec3(1, 0.5F, 0));
    CHECK(shader.fog->opaqueDistance == 200);
    REQUIRE(shader.stages[0].uvChanges.size() == 1);
    CHECK(shader.stages[0].uvChanges[0].wave == Wave{WaveShape::Sine, 0, 0.2F, 0.3F, 0.4F});
    std::string codes;
    for (const Diagnostic& finding : shader.findings) codes += fmt::format("{} {}, ", finding.place.line, finding.code);
    CHECK(codes == "2 shader/arguments, 3 shader/keyword, 5 shader/value, 6 shader/arguments, 8 shader/no-map, ");
}

TEST_CASE("reading goes on after braces that do not pair") {
    Diagnostics diagnostics;
    const std::vector<Shader> shaders =
        readShaders("a { }\n}\nstray words b { { map x { map y } }\nc { { map z }", "a.shader", diagnostics);
    REQUIRE(shaders.size() == 3);
    CHECK(shaders[1].name == "b");
    CHECK(shaders[1].stages.size() == 2);
    CHECK(diagnostics.count("shader/syntax") == 4);
}

TEST_CASE("a damaged shader script is always read") {
    const Blob sound = Job().read(testing::sourcePath("testdata/showcase/worlds/scripts/hall.shader"));
    const auto outcome = testing::parseDamaged(sound.bytes(), [](const Blob& text) {
        Diagnostics diagnostics;
        readShaders(text.text(), "hall.shader", diagnostics);
    });
    CHECK(outcome.truncationsRefused + outcome.mutationsRefused == 0);
}

}  // namespace
}  // namespace ogrecook::quake3
