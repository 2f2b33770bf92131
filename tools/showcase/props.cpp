// The 3DS props, in centimetres.

#include <algorithm>
#include <glm/glm.hpp>

#include "formats/3ds/scene.h"
#include "tools/showcase/paint.h"
#include "tools/showcase/showcase.h"
#include "tools/showcase/surface.h"

namespace ogrecook::showcase {
namespace {

struct Finish {
    std::string name;
    uint32_t colour = 0xFFFFFF;
    float mirror = 0;  // how much of the studio it reflects
    std::string texture;
};

const Finish kEnamel{"Enamel", 0xFFFFFF, 0.3F, "enamel.png"};
const Finish kCopper{"Copper", 0xE8862F, 0.45F};
const Finish kIron{"Iron", 0x3A3D44, 0.3F};
const Finish kWood{"Wood", 0xC8A890, 0, "wood.png"};
const Finish kStone{"Stone", 0xFFFFFF, 0, "stone.png"};

class Prop {
public:
    void add(const std::string& name, const Finish& finish, const Surface& surface) {
        if (std::ranges::count(scene_.materials, finish.name, &threeds::Material::name) == 0) {
            scene_.materials.push_back(materialOf(finish));
        }
        threeds::Object object{.name = name, .groups = {{finish.name, {}}}};
        for (const Vec3& at : surface.positions) object.positions.emplace_back(at.x, 0.0F - at.z, at.y);
        for (const Vec2& at : surface.texCoords) object.texCoords.emplace_back(at.x, 1 - at.y);
        for (const auto& [a, b, c] : surface.triangles) {
            object.groups.front().faces.push_back(static_cast<uint16_t>(object.faces.size()));
            object.faces.push_back({{static_cast<uint16_t>(a), static_cast<uint16_t>(b), static_cast<uint16_t>(c)}});
        }
        object.smoothingMasks.assign(object.faces.size(), 1);
        scene_.objects.push_back(std::move(object));
    }

    void add(const std::string& name, const Finish& finish, const Sheet& sheet, Grid grid) {
        add(name, finish, tessellate(sheet, grid));
    }

    [[nodiscard]] Bytes file() const { return threeds::writeScene(scene_); }

private:
    static threeds::Material materialOf(const Finish& finish) {
        threeds::Material material{.name = finish.name, .ambient = rgb(finish.colour), .diffuse = rgb(finish.colour)};
        material.texture.file = finish.texture;
        if (finish.mirror > 0) material.reflection = {.file = "studio.png", .amount = finish.mirror};
        return material;
    }

    threeds::Scene scene_;
};

Bytes kettleFile() {
    Prop kettle;
    kettle.add("body", kEnamel,
               lathe({{6, 17}, {9, 15.6F}, {11.6F, 12.4F}, {13, 8.4F}, {13, 4.4F}, {11.6F, 1.2F}, {9, 0.3F}}),
               {48, 18});
    kettle.add("foot", kCopper, ring({0, 0.7F, 0}, 10.8F, 0.7F), {48, 8});
    kettle.add("collar", kCopper, ring({0, 16.9F, 0}, 6.4F, 0.6F), {32, 8});
    kettle.add("lid", kCopper, lathe({{0, 20.4F}, {0.7F, 20.2F}, {1.2F, 19.2F}, {4, 18.6F}, {6, 17.1F}}), {32, 10});
    kettle.add("knob", kWood, ellipsoid({0, 21.2F, 0}, {1.7F, 1.3F, 1.7F}), {16, 8});
    kettle.add("spout", kCopper,
               tube({{23, 18.2F, 0, 0},
                     {22.8F, 18.1F, 0, 1},
                     {20, 16, 0, 1.3F},
                     {18, 10.5F, 0, 2},
                     {15, 6.8F, 0, 2.8F},
                     {11, 6, 0, 3.6F}}),
               {16, 24});
    kettle.add("bail", kCopper,
               tube({{-8.5F, 15, 0, 0.9F},
                     {-11, 21, 0, 0.5F},
                     {-9.5F, 27, 0, 0.5F},
                     {-5, 30, 0, 0.5F},
                     {5, 30, 0, 0.5F},
                     {9.5F, 27, 0, 0.5F},
                     {11, 21, 0, 0.5F},
                     {8.5F, 15, 0, 0.9F}}),
               {8, 35});
    kettle.add(
        "grip", kWood,
        tube({{-5.6F, 29.9F, 0, 0}, {-5, 30, 0, 1.1F}, {0, 30.4F, 0, 1.6F}, {5, 30, 0, 1.1F}, {5.6F, 29.9F, 0, 0}}),
        {14, 16});
    return kettle.file();
}

// The hand that holds it is at the origin.
Bytes panFile() {
    Prop pan;
    const Sheet dish =
        lathe({{0, 0.5F}, {10, 0.5F}, {18, 0.8F}, {22, 6}, {23.5F, 6}, {20, -1}, {10, -1.5F}, {0, -1.5F}});
    pan.add("dish", kIron, [&](Vec2 at) { return dish(at) + Vec3(0, -2, 44); }, {24, 14});
    pan.add("handle", kWood, tube({{0, 0, -15, 0}, {0, 0, -13, 2.6F}, {0, 1, 8, 2.4F}, {0, 2, 23, 1.8F}}, {0, 1, 0}),
            {8, 6});
    pan.add("white", {"White", 0xFFFFFF}, ellipsoid({0, -1, 44}, {14, 2.5F, 13}), {16, 6});
    pan.add("yolk", {"Yolk", 0xFFB81C, 0.2F}, ellipsoid({1, 1.5F, 43}, {6, 4, 6}), {12, 6});
    return pan.file();
}

Bytes poolFile() {
    Prop pool;
    Surface wall = tessellate(
        lathe({{186, 10}, {187, 30}, {191, 36}, {210, 36}, {215, 31}, {210, 24}, {209, 10}, {218, 6}, {220, 0}}),
        {56, 16});
    for (Vec2& at : wall.texCoords) at.x *= 12;
    pool.add("wall", kStone, wall);
    Surface water = tessellate(lathe({{0, 22}, {188, 22}}), {40, 4});
    for (size_t vertex = 0; vertex < water.positions.size(); ++vertex) {
        water.texCoords[vertex] = Vec2(water.positions[vertex].x, water.positions[vertex].z) / 220.0F;
    }
    pool.add("water", {"Water", 0xFFFFFF, 0, "water.png"}, water);
    return pool.file();
}

// Its top is a disc of radius 30 about the origin.
Bytes plateFile() {
    Prop plate;
    plate.add("plate", kCopper, lathe({{0, 0}, {26, 0}, {30, 0}, {30, -2.5F}, {18, -5}, {6, -9}, {0, -12}}), {28, 12});
    return plate.file();
}

// It hangs 100 down from the origin.
Bytes postFile() {
    Prop post;
    post.add("post", kCopper, lathe({{0, 0}, {4, -1}, {2.6F, -8}, {2.6F, -50}, {4, -84}, {10, -100}}), {14, 15});
    return post.file();
}

Bytes globeFile() {
    Prop globe;
    globe.add("globe", {"Plain"}, ellipsoid(Vec3(0), Vec3(50)), {20, 12});
    return globe.file();
}

// Blue, with a cream band of flowers.
Vec4 enamelColour(Vec2 at) {
    constexpr float kEdge = 0.006F;
    constexpr float kFlowers = 10;
    constexpr float kCellAspect = 0.34F;
    const Vec3 blue = glm::mix(rgb(0x1D4F9C), rgb(0x102C63), at.y);
    const float fromBand = std::abs(at.y - 0.46F);
    Vec3 colour = glm::mix(blue, rgb(0xF0E6CF), inside(fromBand - 0.16F, kEdge));
    colour = glm::mix(colour, rgb(0xD9A441), inside(std::abs(fromBand - 0.19F) - 0.008F, kEdge));

    const Vec2 inCell((glm::fract(at.x * kFlowers) - 0.5F) * kCellAspect, at.y - 0.46F);
    const float radius = glm::length(inCell);
    const float petals = 0.045F + 0.07F * std::abs(std::cos(3 * std::atan2(inCell.x, inCell.y)));
    colour = glm::mix(colour, rgb(0xC9402F), inside(radius - petals, kEdge));
    colour = glm::mix(colour, rgb(0xE9B949), inside(radius - 0.028F, kEdge));
    const Vec2 leaf(kCellAspect / 2 - std::abs(inCell.x), std::abs(inCell.y) - 0.065F);
    return {glm::mix(colour, rgb(0x3D7A4A), inside(glm::length(leaf * Vec2(2.2F, 1)) - 0.05F, 2 * kEdge)), 1};
}

// A sphere map of a dim room with a window, a strip light and a warm floor.
Vec4 studioColour(Vec2 at) {
    const Vec2 flat = (at - 0.5F) * Vec2(2, -2);
    const Vec3 normal(flat, std::sqrt(std::max(0.0F, 1 - glm::dot(flat, flat))));
    const Vec3 ray = glm::reflect(Vec3(0, 0, -1), normal);
    const Vec2 bearing(std::atan2(ray.x, ray.z), ray.y);
    const auto pane = [&](Vec2 centre, Vec2 half) {
        const Vec2 beyond = glm::abs(bearing - centre) - half;
        return inside(std::max(beyond.x, beyond.y), 0.05F);
    };
    Vec3 colour = glm::mix(rgb(0x5A3A22), rgb(0x10141C), glm::smoothstep(-0.7F, -0.1F, ray.y));
    colour += rgb(0x50607A) * glm::smoothstep(0.2F, 1.0F, ray.y);
    for (const float across : {-1.2F, -0.78F}) {
        for (const float up : {0.2F, 0.54F}) colour += rgb(0xFFF6E4) * pane({across, up}, {0.18F, 0.14F});
    }
    return {colour + rgb(0x9CC0F0) * pane({1.7F, 0.25F}, {0.14F, 0.5F}), 1};
}

}  // namespace

void addProps(Files& files) {
    files["models/kettle.3ds"] = kettleFile();
    files["models/pan.3ds"] = panFile();
    files["models/pool.3ds"] = poolFile();
    files["models/plate.3ds"] = plateFile();
    files["models/post.3ds"] = postFile();
    files["models/globe.3ds"] = globeFile();
    files["models/enamel.png"] = paintPng(1024, 256, enamelColour);
    files["models/studio.png"] = paintPng(256, 256, studioColour);
}

}  // namespace ogrecook::showcase
