#include <glm/glm.hpp>

#include "converters/bezier/bezier.h"
#include "converters/cook/scene_parts.h"
#include "converters/cook/surface.h"
#include "formats/pack/colour.h"

namespace ogrecook {
namespace {

constexpr float kMaxPatchSide = 129;
// Of the size of the control net.
constexpr float kDefaultPatchTolerance = 0.001F;

bezier::Patch readControlNet(const scene::Property& size, const scene::Properties& properties) {
    const std::vector<float> counts = size.reals(2);
    for (const float count : counts) {
        if (count < 0 || count > kMaxPatchSide || count != std::floor(count) ||
            !bezier::isControlCount(static_cast<int64_t>(count)))
            size.refuse(fmt::format("two odd numbers from 3 to {}: the columns and rows", kMaxPatchSide));
    }
    bezier::Patch patch{static_cast<uint32_t>(counts[0]), static_cast<uint32_t>(counts[1]), {}};
    patch.controls.resize(size_t{patch.columns} * patch.rows);
    const auto numbersOf = [&](std::string_view name, size_t each) {
        const scene::Property* property = scene::findProperty(properties, name);
        return property ? property->reals(each * patch.controls.size()) : std::vector<float>();
    };
    const std::vector<float> points = numbersOf("patchPoints", 3);
    const std::vector<float> coordinates = numbersOf("patchUvs", 2);
    const std::vector<float> colours = numbersOf("patchColours", 4);
    if (points.empty()) size.refuse("a property 'patchPoints' beside it");
    for (size_t i = 0; i < patch.controls.size(); ++i) {
        bezier::Vertex& control = patch.controls[i];
        const size_t row = i / patch.columns;
        const Vec2 share = Vec2(i % patch.columns, row) / Vec2(patch.columns - 1, patch.rows - 1);
        control.position = {points[3 * i], points[3 * i + 1], points[3 * i + 2]};
        control.uv =
            coordinates.empty() ? Vec2(share.x, 1 - share.y) : Vec2(coordinates[2 * i], coordinates[2 * i + 1]);
        if (!colours.empty())
            control.colour = {colours[4 * i], colours[4 * i + 1], colours[4 * i + 2], colours[4 * i + 3]};
    }
    return patch;
}

float toleranceOf(const bezier::Patch& patch, const scene::Properties& properties) {
    if (const scene::Property* tolerance = scene::findProperty(properties, "patchTolerance")) {
        if (tolerance->real() <= 0) tolerance->refuse("a distance above 0");
        return tolerance->real();
    }
    pack::Box box;
    for (const bezier::Vertex& control : patch.controls) box.add(control.position);
    return kDefaultPatchTolerance * glm::distance(box.low, box.high);
}

Surface reversed(Surface surface) {
    for (Vec3& normal : surface.normals) normal = -normal;
    std::ranges::reverse(surface.indices);
    return surface;
}

}  // namespace

void cookPatch(PackBuilder& builder, const scene::Node& node, pack::Index nodeIndex) {
    const scene::Property* size = scene::findProperty(node.properties, "patch");
    if (!size) return;
    const bezier::Patch patch = readControlNet(*size, node.properties);
    bezier::Grid grid = bezier::tessellate(patch, toleranceOf(patch, node.properties));
    Surface surface;
    for (const bezier::Vertex& vertex : grid.vertices) {
        surface.positions.push_back(vertex.position);
        surface.normals.push_back(vertex.normal);
        surface.coordinates.push_back(vertex.uv);
        surface.colours.push_back(pack::toRgba8(vertex.colour));
    }
    surface.indices = std::move(grid.indices);
    const scene::Property* twoSided = scene::findProperty(node.properties, "patchTwoSided");
    if (twoSided && twoSided->flag()) surface.append(reversed(surface));

    const scene::Property* name = scene::findProperty(node.properties, "patchMaterial");
    const pack::Index material = builder.materials.named(
        name ? name->data : "", {(name ? name : size)->place, fmt::format("the patch of node '{}'", node.name)});
    builder.addEntity(node.name, nodeIndex, addSurface(builder.writer, node.name, surface, material));
}

}  // namespace ogrecook
