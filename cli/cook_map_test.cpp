// Small maps whose pictures can be worked out on paper.

#include "formats/image/encode.h"
#include "formats/pack/worlds.h"
#include "formats/quake3/bsp.h"
#include "testing/cooked_world.h"
#include "testing/pack_sketch.h"
#include "testing/robustness.h"

namespace ogrecook {
namespace {

using MapColour = std::array<int, 3>;

// A game folder with one map, whose player stands at the origin and looks along +X at a wall 100 away.
class WallGame {
public:
    WallGame() {
        map.entities = {{{{"classname", "worldspawn"}}},
                        {{{"classname", "info_player_deathmatch"}, {"origin", "0 0 -26"}}}};
        map.indices = {0, 1, 2, 0, 2, 3};
        paint("textures/white.png", {255, 255, 255});
        addWall("textures/white", 100);
        map.models = {{.surfaces = {0, 1}}};
    }

    // Its texture, and its lightmap, just fill the view from the origin when it is 100 away.
    quake3::Surface& addWall(std::string_view shader, float x) {
        const auto first = static_cast<uint32_t>(map.vertices.size());
        for (const Vec2 uv : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
            map.vertices.push_back({{x, 100 - 200 * uv.x, 100 - 200 * uv.y}, uv, uv, {-1, 0, 0}, {10, 20, 30, 255}});
        }
        map.shaders.push_back({quake3::Name::from(shader)});
        return map.surfaces.emplace_back(quake3::Surface{
            .shader = static_cast<uint32_t>(map.shaders.size() - 1), .vertices = {first, 4}, .indices = {0, 6}});
    }

    void addLightmap(MapColour colour) {
        for (size_t i = 0; i < quake3::kLightmapBytes; ++i) map.lightmaps.push_back(colour[i % 3]);
    }

    // A row of texels.
    void paintRow(const std::string& name, const std::vector<MapColour>& colours) const {
        Image image(colours.size(), 1);
        for (size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i] = i % 4 < 3 ? colours[i / 4][i % 4] : 255;
        folder.write(name, encodePng(image));
    }
    void paint(const std::string& name, MapColour colour) const { paintRow(name, {colour}); }

    void script(std::string_view body) const {
        folder.write("scripts/wall.shader", fmt::format("textures/white\n{{\n{}\n}}\n", body));
    }

    std::string save() const { return folder.write("maps/wall.bsp", quake3::writeBsp(map)); }

    MapColour colourAt(uint32_t column, double time = 0) const {
        const Image picture = testing::CookedWorld(save(), options).draw({.width = 16, .height = 16, .time = time});
        return {picture.at(column, 8)[0], picture.at(column, 8)[1], picture.at(column, 8)[2]};
    }

    testing::TempFolder folder;
    quake3::Bsp map;
    CookOptions options;
};

void checkMapColour(MapColour actual, MapColour expected, int slack = 1) {
    for (size_t i = 0; i < 3; ++i) CHECK_MESSAGE(std::abs(actual[i] - expected[i]) <= slack, "got ", actual[i]);
}

TEST_CASE("a map's light is brightened with its hue kept, inside the map and beside it") {
    WallGame game;
    CHECK(game.colourAt(8) == MapColour{40, 80, 120});

    game.map.surfaces[0].lightmap = 0;
    game.paint("maps/wall/lm_0000.tga", {100, 50, 25});
    CHECK(game.colourAt(8) == MapColour{255, 127, 63});
    game.paint("maps/wall/lm_0000.tga", {1, 1, 1});
    game.addLightmap({100, 50, 25});
    CHECK(game.colourAt(8) == MapColour{255, 127, 63});
    game.options.world.map.overbright = 1;
    CHECK(game.colourAt(8) == MapColour{200, 100, 50});
}

TEST_CASE("a lightmap's neighbours in the atlas do not bleed into it") {
    WallGame game;
    for (const int red : {63, 0, 63}) game.addLightmap({red, 10, 0});
    game.map.surfaces[0].lightmap = 1;
    for (const float edge : {0.0F, 1.0F, 1.5F}) {
        for (quake3::Vertex& vertex : game.map.vertices) vertex.lightmapUv.x = edge;
        CHECK(game.colourAt(8) == MapColour{0, 40, 0});
    }
}

TEST_CASE("a map's shaders draw what their keywords say") {
    struct Case {
        std::string_view body;
        double time;
        MapColour expected;
    };
    // The column that is looked at shows the first texel of `pair`, unless something moves it.
    const std::vector<Case> cases{
        {"{ map pair }", 0, {200, 0, 0}},
        {"{ map pair\ntcMod scroll 0.25 0\n}", 2, {0, 100, 0}},
        {"{ map pair\ntcMod rotate 90\n}", 2, {0, 100, 0}},
        {"noMipMaps { clampMap pair\ntcMod scale 9 1\n}", 0, {0, 100, 0}},
        {"{ map pair tcGen vector ( 0.0075 0 0 ) ( 0 0 0 ) }", 0, {0, 100, 0}},
        {"{ animMap 2 pair textures/white }", 0.75, {255, 255, 255}},
        {"{ map $whiteimage rgbGen wave sawtooth 0 1 0 0.1 }", 4, {102, 102, 102}},
        {"{ map $whiteimage rgbGen oneMinusVertex }", 0, {215, 175, 135}},
        {"{ map pair } { map $whiteimage blendFunc blend alphaGen const 0.2 }", 0, {211, 51, 51}},
        {"{ map pair } { map $whiteimage rgbGen const ( 0 0 0.4 ) blendFunc add }", 0, {200, 0, 102}},
        {"{ map pair alphaGen const 0 } { map $whiteimage blendFunc GL_ZERO GL_DST_ALPHA }", 0, {200, 0, 0}},
        {"{ map pair alphaGen const 0.4 alphaFunc GE128 } { map pair depthFunc equal }", 0, {0, 0, 0}},
        {"{ map pair } { } { map $whiteimage }", 0, {200, 0, 0}},
        {"cull back\n{ map pair }", 0, {0, 0, 0}},
        {"deformVertexes move 0 100 0 square 0 1 0 1\n{ map pair }", 0.25, {0, 100, 0}},
        {"skyParms box - -", 0, {0, 0, 90}},
        {"skyParms box 512 -\n{ map $whiteimage rgbGen const ( 0.2 0 0 ) blendFunc add }", 0, {51, 0, 90}},
    };
    WallGame game;
    const MapColour red{200, 0, 0};
    const MapColour green{0, 100, 0};
    game.paintRow("pair.png", {red, red, red, red, green, green, green, green});
    for (const char* face : {"rt", "lf", "bk", "ft", "up", "dn"}) {
        game.paint(fmt::format("box_{}.png", face), {0, 0, face == std::string_view("rt") ? 90 : 10});
    }
    for (const Case& each : cases) {
        INFO(each.body);
        game.script(each.body);
        checkMapColour(game.colourAt(3, each.time), each.expected);
    }
}

TEST_CASE("a fog volume hides by the root of the distance through it") {
    WallGame game;
    game.folder.write("scripts/fog.shader", "fog { surfaceparm fog\nfogParms ( 1 0 0 ) 400\n}");
    game.script("{ map $whiteimage }");
    game.map.fogs = {{quake3::Name::from("fog")}};
    game.map.surfaces[0].fog = 0;
    checkMapColour(game.colourAt(8), {255, 128, 128}, 2);

    // It now begins at X = 75.
    game.map.planes = {{{-1, 0, 0}, -75}};
    game.map.brushSides = {{0}};
    game.map.brushes = {{{0, 1}}};
    game.map.fogs[0] = {quake3::Name::from("fog"), 0, 0};
    checkMapColour(game.colourAt(8), {255, 191, 191}, 2);
}

TEST_CASE("brush models stand at their origin, unless only the world is wanted") {
    WallGame game;
    game.paint("textures/door.png", {0, 255, 0});
    game.addWall("textures/door.tga", 500);
    game.map.models.push_back({.surfaces = {1, 1}});
    game.map.leafSurfaces = {0, 1};
    game.map.leaves = {{.surfaces = {0, 1}}, {.surfaces = {1, 1}}};
    game.map.entities.push_back({{{"classname", "func_door"}, {"model", "*1"}, {"origin", "-450 0 0"}}});
    CHECK(game.colourAt(8) == MapColour{0, 80, 0});
    game.options.world.map.worldOnly = true;
    CHECK(testing::CookedWorld(game.save(), game.options).triangles({.culls = false}) == 2);
}

TEST_CASE("a map's clusters cull what lies behind a wall, and change no pixel") {
    WallGame game;
    game.addWall("textures/white", 300);
    game.map.models[0].surfaces.count = 2;
    game.map.planes = {{{1, 0, 0}, 150}};
    game.map.nodes = {{0, {~1, ~0}}};
    game.map.leafSurfaces = {0, 1};
    game.map.leaves = {{.cluster = 0, .surfaces = {0, 1}}, {.cluster = 1, .surfaces = {1, 1}}};
    game.map.visibility = {2, 1, {0b01, 0b10}};
    testing::CookedWorld world(game.save());
    CHECK(world.triangles({}) == 2);
    CHECK(world.triangles({.culls = false}) == 4);
    CHECK(world.draw({}) == world.draw({.culls = false}));
    CHECK(world.triangles({.eye = Vec3(200, 0, 0), .lookAt = Vec3(300, 0, 0)}) == 2);
    CHECK(world.pack().at<pack::Map>(0).batches.count == 1);
}

TEST_CASE("a map's missing or damaged image is a warning and a placeholder") {
    WallGame game;
    game.script("{ map textures/absent.tga }");
    const testing::ProcessResult missing = testing::runOgrecook({"cook", game.save(), "-o", game.folder / "a.pack"});
    CHECK(missing.status == 0);
    CHECK(testing::contains(missing.err, "wall.shader:3:7: warning: cannot find the image 'textures/absent.tga'"));
    CHECK(game.colourAt(8) == MapColour{32, 32, 32});

    game.folder.write("textures/absent.jpg", "no picture");
    CHECK(testing::CookedWorld(game.save()).diagnostics().count(Severity::Warning) == 1);
    CHECK(game.colourAt(8) == MapColour{32, 32, 32});
}

TEST_CASE("check finds a shader's faults, missing images and duplicates") {
    WallGame game;
    game.folder.write("scripts/a.shader", "textures/white { { map absent blendFunc ad } }\nlast {");
    game.script("{ map textures/white }");
    game.save();
    const testing::ProcessResult result = testing::runOgrecook({"check", game.folder.path()});
    CHECK(result.status == 1);
    for (const char* code : {"shader/syntax", "shader/value", "shader/duplicate", "ref/missing-image"}) {
        CHECK_MESSAGE(testing::contains(result.out, code), result.out);
    }
    CHECK(!testing::contains(result.out, "wall.bsp"));

    game.map.indices[0] = 9;
    CHECK(testing::contains(testing::runOgrecook({"check", game.save()}).out, "bsp/index"));
}

TEST_CASE("a map finds its game folder, wherever a command starts") {
    const std::string showcase = testing::sourcePath("testdata/showcase");
    for (const char* path : {"", "/worlds/maps", "/worlds/maps/hall.bsp", "/worlds/scripts/hall.shader"}) {
        const testing::ProcessResult result = testing::runOgrecook({"check", showcase + path});
        CHECK_MESSAGE(!testing::contains(result.out, "ref/missing"), result.out);
    }
    CookOptions options;
    options.searchPaths = {showcase};
    CHECK(testing::CookedWorld("hall.bsp", options).diagnostics().items().empty());
}

TEST_CASE("a damaged pack of worlds is drawn or refused") {
    WallGame game;
    game.folder.write("scripts/fog.shader",
                      "fog { fogParms ( 1 0 0 ) 400\n} sky { skyParms - - -\n{ map $whiteimage } }");
    game.addWall("sky", 200).fog = 0;
    game.map.models[0].surfaces.count = 2;
    game.map.fogs = {{quake3::Name::from("fog")}};
    game.map.planes = {{{1, 0, 0}, 150}};
    game.map.nodes = {{0, {~0, ~0}}};
    game.map.leafSurfaces = {0, 1};
    game.map.leaves = {{.cluster = 0, .surfaces = {0, 2}}};
    game.map.visibility = {1, 1, {1}};
    for (const std::string& input : {game.save(), game.folder.write("ground.raw", Bytes(25, 7))}) {
        REQUIRE(testing::runOgrecook({"cook", input, "-o", game.folder / "a.pack", "--tile-size", "3"}).status == 0);
        const auto outcome = testing::parseDamaged(asBytes(game.folder.read("a.pack")), [](const Blob& damaged) {
            const pack::Pack pack(testing::resealed(damaged), "a.pack");
            runtime::stagePack(pack).frame({});
        });
        CHECK(outcome.mutationsAccepted > 0);
    }
}

TEST_CASE("info describes a map") {
    const testing::ProcessResult result =
        testing::runOgrecook({"info", testing::sourcePath("testdata/showcase/worlds/maps/hall.bsp")});
    for (const char* fact : {"title: The bath hall", "patches: 8", "textures/hall/water", "spawn2"}) {
        CHECK_MESSAGE(testing::contains(result.out, fact), result.out);
    }
}

}  // namespace
}  // namespace ogrecook
