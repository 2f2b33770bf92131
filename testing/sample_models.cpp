#include "testing/sample_models.h"

#include <cmath>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/geometric.hpp>

namespace ogrecook::testing {
namespace {

EdgeList loneTriangleEdges(uint16_t level) {
    constexpr uint32_t kNone = UINT32_MAX;
    const std::vector<EdgeTriangle> triangles{{0, 0, {0, 1, 2}, {0, 1, 2}, {0, 0, 1, 0}}};
    const std::vector<Edge> edges{{{0, kNone}, {0, 1}, {0, 1}, true}, {{0, kNone}, {1, 2}, {1, 2}, true}};
    return {.level = level, .triangles = {triangles}, .groups = {{0, 0, 1, {edges}}}};
}

void addVertexAnimation(Mesh& mesh) {
    mesh.poses = {{"Smile", 0, true, {{1, {0.1F, 0, 0}, {0, 1, 0}}, {3, {0, 0.2F, 0}, {1, 0, 0}}}},
                  {"Frown", 0, false, {{2, {0, -0.3F, 0}}}}};
    const VertexTrack posed{.kind = VertexTrack::Kind::Pose, .poseKeys = {{0, {{0, 0.25F}}}, {1, {{0, 1}, {1, 0.5F}}}}};
    const std::vector<Vec3> rest(5, {1, 2, 3});
    const std::vector<Vec3> up(5, {0, 1, 0});
    const VertexTrack morphed{.target = 2, .morphKeys = {{0, rest, up}, {1.5F, up, up}}};
    mesh.animations = {{"Talk", 1, BaseKey{"Talk", 0.5F}, {posed}}, {"Wobble", 1.5F, std::nullopt, {morphed}}};
}

}  // namespace

VertexData sampleVertices(uint32_t count, std::initializer_list<std::pair<Semantic, ElementType>> elements) {
    VertexData vertices{.count = count};
    uint16_t stride = 0;
    for (const auto& [semantic, type] : elements) {
        uint16_t index = 0;
        while (vertices.findElement(semantic, index) != nullptr) ++index;
        vertices.elements.push_back({0, type, semantic, stride, index});
        stride += formatOf(type).size;
    }
    Bytes bytes(size_t{count} * stride);
    for (uint32_t vertex = 0; vertex < count; ++vertex) {
        for (const VertexElement& element : vertices.elements) {
            const auto phase = static_cast<float>(vertex * 7 + element.offset);
            const Vec4 value{std::sin(phase), std::cos(phase * 1.3F), std::sin(phase * 0.7F), 1};
            encodeElement(element.type, value, &bytes[size_t{vertex} * stride + element.offset]);
        }
    }
    vertices.buffers.push_back({0, stride, Blob::from(std::move(bytes))});
    return vertices;
}

Mesh sampleMesh() {
    using enum Semantic;
    using enum ElementType;
    Mesh mesh;
    mesh.sharedVertices =
        sampleVertices(4, {{Position, Float3}, {Normal, Float3}, {Diffuse, ColourAbgr}, {TexCoord, Float2}});
    mesh.sharedVertices->weights = {{0, 0, 1}, {1, 0, 0.25F}, {1, 2, 0.75F}, {2, 1, 1}, {3, 2, 1}};
    mesh.subMeshes.push_back({.material = "Sample/Skin",
                              .indices = {{0, 1, 2, 2, 1, 3}},
                              .lods = {{{0, 1, 2}}, {{2, 1, 3}}},
                              .extremes = {{1, 2, 3}, {-1, 0, 0.5F}}});
    mesh.subMeshes.push_back(
        {.material = "A <b> & \"c\"",
         .operation = Operation::TriangleStrip,
         .vertices = sampleVertices(5, {{Position, Float3}, {Normal, Float3}, {Tangent, Float4}, {TexCoord, Float3}}),
         .indices = {{0, 1, 2, 3, 4}, true},
         .lods = {{{0, 1, 2}, true}, {{1, 2, 4}, true}}});
    for (uint32_t vertex = 0; vertex < 5; ++vertex) mesh.subMeshes[1].vertices->weights.push_back({vertex, 1, 1});
    mesh.names = {{0, "body"}, {1, "tail"}};
    mesh.skeleton = "sample.skeleton";
    mesh.lodStrategy = LodStrategy::DistanceBox;
    mesh.lods = {{100}, {250.5F}};
    mesh.bounds = MeshBounds{Vec3(-2), Vec3(2), 3.5F};
    mesh.edgeLists = {loneTriangleEdges(0), loneTriangleEdges(1), loneTriangleEdges(2)};
    addVertexAnimation(mesh);
    return mesh;
}

Skeleton sampleSkeleton() {
    Skeleton skeleton = animatedSkeleton(3, 2, 3);
    skeleton.blendMode = SkeletonBlendMode::Cumulative;
    skeleton.bones[1].scale = {1, 2, 0.5F};
    skeleton.animations[0].tracks[1].keys[1].scale = {2, 2, 3};
    skeleton.animations[1].base = BaseKey{"Clip0", 0.25F};
    skeleton.links = {{"shared.skeleton", 1.5F}};
    return skeleton;
}

Mesh skinnedSheet(uint32_t cells) {
    struct Vertex {
        Vec3 position;
        Vec3 normal;
        Vec2 texCoord;
    };
    constexpr float kBones = 31;
    const uint32_t side = cells + 1;
    VertexData vertices = sampleVertices(0, {{Semantic::Position, ElementType::Float3},
                                             {Semantic::Normal, ElementType::Float3},
                                             {Semantic::TexCoord, ElementType::Float2}});
    std::vector<Vertex> values;
    Indices indices{.wide = side * side > UINT16_MAX};
    for (uint32_t i = 0; i < side * side; ++i) {
        const uint32_t column = i % side;
        const uint32_t row = i / side;
        const Vec2 at = Vec2(column, row) / static_cast<float>(cells);
        const Vec3 normal{-0.6F * std::cos(at.x * 20), 1, 0.3F * std::sin(at.y * 15)};
        values.push_back(
            {{at.x * 100, 3 * std::sin(at.x * 20) + 2 * std::cos(at.y * 15), at.y * 100}, glm::normalize(normal), at});
        const auto bone = static_cast<uint16_t>(at.x * kBones);
        const float share = 0.1F + 0.8F * (at.x * kBones - static_cast<float>(bone));
        vertices.weights.push_back({i, bone, 1 - share});
        vertices.weights.push_back({i, static_cast<uint16_t>(bone + 1), share});
        if (column == cells || row == cells) continue;
        indices.values.insert(indices.values.end(), {i, i + side, i + 1, i + 1, i + side, i + side + 1});
    }
    vertices.count = side * side;
    vertices.buffers[0].data = Blob::from(std::move(values));
    Mesh mesh{.skeleton = "sheet.skeleton"};
    mesh.subMeshes.push_back({.material = "Sheet", .vertices = std::move(vertices), .indices = std::move(indices)});
    return mesh;
}

Skeleton animatedSkeleton(uint16_t bones, uint32_t animations, uint32_t keys) {
    const auto turn = [](float phase) {
        return glm::angleAxis(1.5F * std::sin(phase),
                              glm::normalize(Vec3(std::cos(phase * 3), 1, std::sin(phase * 2))));
    };
    Skeleton skeleton;
    for (uint16_t handle = 0; handle < bones; ++handle) {
        const auto phase = static_cast<float>(handle);
        skeleton.bones.push_back(
            {fmt::format("Bone {}", handle), handle, std::nullopt, {std::sin(phase), 1, 0}, turn(phase)});
        if (handle > 0) skeleton.bones.back().parent = (handle - 1) / 2;
    }
    for (uint32_t clip = 0; clip < animations; ++clip) {
        SkeletalAnimation animation{fmt::format("Clip{}", clip), static_cast<float>(keys - 1) / 30};
        for (const Bone& bone : skeleton.bones) {
            BoneTrack& track = animation.tracks.emplace_back(BoneTrack{bone.handle});
            for (uint32_t key = 0; key < keys; ++key) {
                const float time = static_cast<float>(key) / 30;
                const float phase = time + static_cast<float>(clip + bone.handle);
                track.keys.push_back({time, turn(phase), {std::cos(phase), std::sin(phase * 2), time}});
            }
        }
        skeleton.animations.push_back(std::move(animation));
    }
    return skeleton;
}

Blob meshBytes(const Mesh& mesh, MeshVersion version, ByteOrder order) {
    MemorySink sink;
    writeMesh(mesh, sink, version, order);
    return Blob::from(std::move(sink.bytes));
}

Blob skeletonBytes(const Skeleton& skeleton, SkeletonVersion version, ByteOrder order) {
    MemorySink sink;
    writeSkeleton(skeleton, sink, version, order);
    return Blob::from(std::move(sink.bytes));
}

}  // namespace ogrecook::testing
