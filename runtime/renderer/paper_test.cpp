// Pictures that can be worked out on paper, on every backend.

#include <algorithm>

#include "runtime/renderer/renderer.h"
#include "testing/pack_sketch.h"
#include "testing/support.h"

namespace ogrecook::runtime {
namespace {

using namespace pack;
using namespace testing;

constexpr glm::vec4 kRedTint{1, 0, 0, 1};
constexpr glm::vec4 kGreenTint{0, 1, 0, 1};
constexpr glm::vec4 kBlueTint{0, 0, 1, 1};
constexpr float kHalfRootTwo = 0.70710678F;

// A letter a pixel for the corners of the colour cube, and a space after each row.
std::string lettersOf(const Image& picture) {
    std::string letters;
    for (uint32_t y = 0; y < picture.height; ++y) {
        for (uint32_t x = 0; x < picture.width; ++x) {
            const uint8_t* pixel = picture.at(x, y);
            const bool pure = std::all_of(pixel, pixel + 3, [](uint8_t level) { return level == 0 || level == 255; });
            letters += pure ? ".RGYBMCW"[pixel[0] / 255 + pixel[1] / 255 * 2 + pixel[2] / 255 * 4] : '?';
        }
        if (y + 1 < picture.height) letters += ' ';
    }
    return letters;
}

// The sketch starts with a camera under which a picture of 4 x 4 pixels shows x and y from -2 to 2.
struct Easel {
    std::vector<std::unique_ptr<Device>> devices;
    PackSketch sketch;
    Shot shot{.width = 4, .height = 4};

    Easel() {
        for (const Backend backend : {Backend::OpenGl, Backend::Vulkan, Backend::Direct3d12})
            devices.push_back(openDevice(backend, DeviceKind::Software));
        sketch.flatCamera(4);
    }

    // Draws the sketch, and starts another.
    void drawAndCheck(const std::function<void(const Image&)>& check) {
        const Pack pack = sketch.open();
        Stage stage(pack, {});
        const Frame frame = stage.frame(shot);
        for (const auto& device : devices) {
            INFO(device->describe().driver);
            check(device->draw(frame));
        }
        sketch = {};
        sketch.flatCamera(4);
    }
    void expect(const std::string& letters) {
        drawAndCheck([&](const Image& picture) { CHECK(lettersOf(picture) == letters); });
    }
    // To within one level, in the middle of the picture.
    void expectColour(int red, int green, int blue) {
        drawAndCheck([&](const Image& picture) {
            const uint8_t* pixel = picture.at(2, 2);
            INFO(fmt::format("expected {} {} {}, drew {} {} {}", red, green, blue, pixel[0], pixel[1], pixel[2]));
            CHECK(std::max({std::abs(pixel[0] - red), std::abs(pixel[1] - green), std::abs(pixel[2] - blue)}) <= 1);
        });
    }
    void fill(const Pass& pass, const std::vector<Layer>& layers = {}) {
        sketch.add(rectangle(-2, -2, 2, 2), sketch.material(pass, layers));
    }
};

TEST_CASE_FIXTURE(Easel, "on paper: transforms, the camera and the viewport") {
    // The unit square is moved to x 1..2, scaled to x 2..4, turned to y 2..4 and x -1..0, and moved by (2, -3).
    const Index parent = sketch.node({{2, -3, 0}, {kHalfRootTwo, 0, 0, kHalfRootTwo}, {2, 1, 1}});
    sketch.add(rectangle(0, 0, 1, 1), sketch.material(unlit()), sketch.node({{1, 0, 0}}, parent));
    expect(".... ...W ...W ....");

    // At 90 degrees, 8 pixels span twice the distance: 4 units at 4 away, and 8 at 8.
    sketch.add(rectangle(1, 0, 3, 2, -4), sketch.material(unlit(kRedTint)));
    sketch.add(rectangle(-8, -4, 4, 2, -8), sketch.material(unlit(kGreenTint)));
    shot = {.width = 8,
            .height = 4,
            .eye = glm::vec3(0),
            .lookAt = glm::vec3(0, 0, -1),
            .horizontalFieldOfView = 90,
            .background = glm::vec3(0, 0, 1)};
    expect("BBBBBRRB GGGGGRRB GGGGGGBB GGGGGGBB");

    // The second viewport hides the first's picture, and its own ends at its edge. The third only adds.
    shot = {.width = 6, .height = 4};
    sketch.add(rectangle(0, 0, 9, 9), sketch.material(unlit()));
    sketch.writer.add(Viewport{.background = {1, 0, 0}});
    sketch.writer.add(Viewport{.rectangle = {0.5F, 0.25F, 1 / 3.0F, 0.5F}, .background = {0, 1, 0}});
    sketch.writer.add(Viewport{.rectangle = {0, 0.5F, 1 / 3.0F, 0.5F}, .clears = false});
    expect("RRRWWW RRRGWW RWRGGR RRRRRR");
}

TEST_CASE_FIXTURE(Easel, "on paper: the fill rule, culling, lines and points") {
    // Every edge runs through pixel centres: top and left ones count, and the diagonal is drawn once.
    Pass inverting = unlit();
    inverting.raster.colourBlend = {BlendFactor::OneMinusDestinationColour, BlendFactor::Zero};
    sketch.add(rectangle(-1.5F, -0.5F, 0.5F, 1.5F), sketch.material(inverting));
    expect("WW.. WW.. .... ....");

    // By column: front, back, mirrored front, mirrored back.
    for (const auto& [culling, row] :
         {std::pair(Culling::Clockwise, "W.W."), {Culling::Anticlockwise, ".W.W"}, {Culling::None, "WWWW"}}) {
        Pass pass = unlit();
        pass.raster.culling = culling;
        const Index material = sketch.material(pass);
        const Index mirror = sketch.node({.scale = {-1, 1, 1}});
        sketch.add(rectangle(-2, 1, -1, 2), material);
        sketch.add(rectangle(0, 1, -1, 2), material);
        sketch.add(rectangle(-1, 1, 0, 2), material, mirror);
        sketch.add(rectangle(-1, 1, -2, 2), material, mirror);
        expect(std::string(row) + " .... .... ....");
    }

    SketchedShape corners = rectangle(-1.5F, -1.5F, 1.5F, 1.5F);
    corners.colours = {kWhite, kBlue, kRed, kGreen};
    Pass pass = unlit();
    pass.polygonMode = PolygonMode::Points;
    sketch.add(corners, sketch.material(pass));
    expect("G..R .... .... W..B");

    corners.primitive = Primitive::Lines;
    corners.positions = {{-2, 1.4F, 0}, {1, 1.4F, 0}, {1.4F, -2, 0}, {1.4F, 0, 0}};
    corners.indices = {0, 1, 2, 3};
    pass = unlit();
    pass.flatShading = true;
    sketch.add(corners, sketch.material(pass));
    expect("BBB. .... ...G ...G");

    // The second triangle faces away.
    pass = unlit();
    pass.polygonMode = PolygonMode::Wireframe;
    sketch.add(
        {{{-1.9F, -1.6F, 0}, {1.9F, -1.6F, 0}, {0, 40, 0}, {0.5F, -1, 0}, {0.5F, 2, 0}, {9, 0, 0}}, {0, 1, 2, 3, 4, 5}},
        sketch.material(pass));
    expect("W..W W..W W..W WWWW");
}

TEST_CASE_FIXTURE(Easel, "on paper: depth and drawing order") {
    sketch.add(rectangle(-2, -2, 1, 2, 1), sketch.material(unlit(kRedTint)));
    sketch.add(rectangle(-1, 0, 2, 2, 0), sketch.material(unlit(kGreenTint)));
    sketch.add(rectangle(-2, -2, 2, -1, 1), sketch.material(unlit(kBlueTint)));  // a tie goes to the later
    expect("RRRG RRRG RRR. BBBB");

    // Without depth, the last drawn shows: by queue, then order, then from far to near.
    const auto addLayered = [&](float left, float z, const glm::vec4& tint, float order, uint32_t queue) {
        Pass pass = unlit(tint);
        pass.raster.depthTest = false;
        sketch.add(rectangle(left, -2, 2, 2), sketch.material(pass, {}, {.order = order, .sortByDepth = true}),
                   sketch.node({{0, 0, z}}));
        sketch.writer.all<Entity>().back().queue = queue;
    };
    addLayered(1, -9, glm::vec4(1), kOpaqueOrder, kLateSkyQueue);
    addLayered(0, 2, kBlueTint, kBlendOrder, kMainQueue);
    addLayered(-1, 1, kGreenTint, kBlendOrder, kMainQueue);
    addLayered(-2, 5, kRedTint, kOpaqueOrder, kMainQueue);
    expect("RGBW RGBW RGBW RGBW");

    for (const float bias : {0.0F, 4.0F}) {
        Pass decal = unlit(kGreenTint);
        decal.raster.depthComparison = Comparison::Less;
        decal.raster.depthBias = bias;
        fill(unlit(kRedTint));
        fill(decal);
        expectColour(bias > 0 ? 0 : 255, bias > 0 ? 255 : 0, 0);
    }
}

TEST_CASE_FIXTURE(Easel, "on paper: texture coordinates and sampling") {
    const auto quarters = [&] { return sketch.layer(2, {kRed, kGreen, kBlue, kWhite}); };
    const auto changed = [&](const CoordinateChange& change, AddressMode mode = AddressMode::Wrap) {
        Layer layer = quarters();
        layer.changes = {sketch.writer.add(change), 1};
        layer.sampler.addressU = mode;
        fill(unlit(), {layer});
    };
    fill(unlit(), {quarters()});
    expect("RRGG RRGG BBWW BBWW");
    shot.time = 1;
    changed({CoordinateChangeKind::Scroll, ramp(0.25F)});
    expect("RGGR RGGR BWWB BWWB");
    changed({CoordinateChangeKind::Rotate, ramp(0.25F)});
    expect("GGWW GGWW RRBB RRBB");
    for (const auto& [mode, letters] : {std::pair(AddressMode::Mirror, "RRGG RRGG BBWW BBWW"),
                                        {AddressMode::Wrap, "GRGR GRGR WBWB WBWB"},
                                        {AddressMode::Border, ".RG. .RG. .BW. .BW."}}) {
        changed({CoordinateChangeKind::Stretch, {0.5F}, {1}}, mode);
        expect(letters);
    }

    Layer frames = sketch.layer(1, {kRed});
    sketch.layer(1, {kGreen});
    frames.frames = sketch.writer.addArray(std::array<Index, 3>{0, 1, 0});
    frames.framesPerSecond = 4;
    fill(unlit(), {frames});
    expectColour(0, 255, 0);

    Layer cube = sketch.layer({.width = 1, .height = 1, .faces = kCubeFaces},
                              asBytes(std::array{kRed, kWhite, kWhite, kWhite, kGreen, kBlue}));
    cube.source = CoordinateSource::EyeNormal;
    fill(unlit(), {cube});
    expectColour(0, 255, 0);

    // One BC1 block: red and blue, then two bits a texel from the lowest.
    const std::array<uint8_t, 8> block{0x00, 0xF8, 0x1F, 0x00, 0x01, 0x00, 0x00, 0x55};
    fill(unlit(), {sketch.layer({.format = TexelFormat::Bc1, .width = 4, .height = 4}, block)});
    expect("BRRR RRRR RRRR BBBB");
}

TEST_CASE_FIXTURE(Easel, "on paper: lighting, fog, combining and blending") {
    // 0.1 emissive + 0.2 ambient + cos 60 degrees of a red light; in green, a highlight of cos 30 degrees squared.
    sketch.writer.all<Node>()[0].local.position.z = 1e4F;
    sketch.writer.all<Camera>()[0].farClip = 0;
    sketch.writer.add(Environment{.ambient = glm::vec3(0.2F)});
    sketch.writer.add(Light{.node = sketch.node({.rotation = {0.8660254F, 0, 0.5F, 0}}),
                            .type = LightType::Directional,
                            .diffuse = {1, 0, 0},
                            .specular = {0, 0.8F, 0}});
    fill({.lighting = {.specular = glm::vec3(1), .emissive = {0.1F, 0, 0}, .shininess = 2}});
    expectColour(204, 204, 51);

    // Each corner is 3 from the light, at a cosine of a third: 1 / 3 / (1 + 3 / 3 + 9 / 9).
    sketch.writer.add(Light{.node = sketch.node({{0, 0, 1}}), .attenuation = {1, 1 / 3.0F, 1 / 9.0F}});
    fill({});
    expectColour(28, 28, 28);

    // At a depth of 10: a quarter of the way, exp(-2) and exp(-4) remain.
    for (const auto& [mode, left] :
         {std::pair(FogMode::Linear, 191), {FogMode::Exponential, 35}, {FogMode::ExponentialSquared, 5}}) {
        sketch.writer.add(Environment{.fog = {mode, {0, 0, 1}, 0.2F, 5, 25}});
        fill(unlit(kRedTint));
        expectColour(left, 0, 255 - left);
    }

    // The texel is (0.8, 0.4, 0.2) with an alpha of 0.2, over a colour of 0.5.
    using enum CombineOperation;
    const std::vector<std::pair<CombineOperation, glm::ivec3>> combinations{{Modulate, {102, 51, 26}},
                                                                            {Modulate4, {255, 204, 102}},
                                                                            {AddSmooth, {229, 178, 153}},
                                                                            {Subtract, {76, 0, 0}},
                                                                            {BlendTextureAlpha, {143, 122, 112}}};
    for (const auto& [operation, colour] : combinations) {
        Layer layer = sketch.layer(1, {{204, 102, 51, 51}});
        layer.colour.operation = operation;
        fill(unlit(glm::vec4(0.5F)), {layer});
        expectColour(colour.r, colour.g, colour.b);
    }

    // The first pass leaves an alpha of 0.4, by which the second is added.
    Pass second = unlit(kGreenTint);
    second.raster.colourBlend = {BlendFactor::DestinationAlpha, BlendFactor::One};
    fill(unlit({1, 0, 0, 0.4F}));
    fill(second);
    expectColour(255, 102, 0);

    Pass cutting = unlit();
    cutting.alphaTest = Comparison::Greater;
    cutting.alphaReference = 128 / 255.0F;
    fill(cutting, {sketch.layer(4, {{255, 255, 255, 0}, {255, 255, 255, 128}, {255, 255, 255, 129}, kWhite})});
    expect("..WW ..WW ..WW ..WW");
}

}  // namespace
}  // namespace ogrecook::runtime
