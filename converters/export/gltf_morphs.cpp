#include "converters/export/gltf_morphs.h"

#include "converters/export/playback.h"
#include "converters/geometry/streams.h"

namespace ogrecook {
namespace {

void addTarget(const std::string& name, std::vector<Vec3> moves, std::vector<Vec3> turns, GltfTargets& result,
               GltfDocument& document) {
    Value& target = result.targets.push(Value::object({{"POSITION", document.addPositions(std::move(moves))}}));
    if (!turns.empty())
        target.set("NORMAL", document.addAccessor(std::move(turns), "VEC3", GltfDocument::Use::Vertices));
    result.names.push(name);
}

// Empty unless both have the values.
std::vector<Vec3> differences(std::vector<Vec3> values, const std::vector<Vec3>& base) {
    if (values.size() != base.size()) return {};
    for (size_t i = 0; i < values.size(); ++i) values[i] -= base[i];
    return values;
}

void addWeightChannel(const VertexAnimation& animation, size_t firstMorphTarget, size_t targetCount, size_t node,
                      GltfDocument& document) {
    const VertexTrack& track = animation.tracks.front();
    const bool morphs = !track.morphKeys.empty();
    const std::vector<KeyBlend> blends =
        blendsOver(morphs ? timesOf(track.morphKeys) : timesOf(track.poseKeys), animation.length);
    std::vector<float> weights(blends.size() * targetCount);
    for (size_t row = 0; row < blends.size(); ++row) {
        const auto addKey = [&](size_t key, float share) {
            float* ofTarget = &weights[row * targetCount];
            if (morphs) {
                ofTarget[firstMorphTarget + key] += share;
                return;
            }
            for (const auto& [pose, influence] : track.poseKeys[key].influences) ofTarget[pose] += influence * share;
        };
        addKey(blends[row].from, 1 - blends[row].fraction);
        addKey(blends[row].to, blends[row].fraction);
    }
    const size_t times = document.addTimes(timesOf(blends));
    document.addChannel(animation.name, node, "weights", times,
                        document.addAccessor(std::move(weights), "SCALAR", GltfDocument::Use::Other));
}

}  // namespace

GltfTargets addGltfMorphs(const ExportPiece& piece, size_t node, GltfDocument& document) {
    GltfTargets result;
    if (piece.mesh.poses.empty() && piece.mesh.animations.empty()) return result;
    const std::vector<Vec3> positions = readPositions(piece.vertices());
    const std::vector<Vec3> normals = readStream<Vec3>(piece.vertices(), Semantic::Normal);
    for (const Pose& pose : piece.mesh.poses) {
        std::vector<Vec3> moves(positions.size(), Vec3(0));
        std::vector<Vec3> turns(pose.hasNormals ? normals.size() : 0, Vec3(0));
        for (const PoseOffset& offset : pose.offsets) {
            moves[offset.vertex] = offset.position;
            // A pose holds the new normal, and a morph target the change.
            if (!turns.empty()) turns[offset.vertex] = offset.normal - normals[offset.vertex];
        }
        addTarget(pose.name, std::move(moves), std::move(turns), result, document);
    }
    std::vector<size_t> firstMorphTargets;
    for (const VertexAnimation& animation : piece.mesh.animations) {
        firstMorphTargets.push_back(result.targets.items().size());
        for (const MorphKey& key : animation.tracks.front().morphKeys) {
            addTarget(fmt::format("{}@{}", animation.name, key.time), differences(key.positions, positions),
                      differences(key.normals, normals), result, document);
        }
    }
    const size_t targetCount = result.targets.items().size();
    for (size_t i = 0; i < firstMorphTargets.size() && targetCount > 0; ++i) {
        addWeightChannel(piece.mesh.animations[i], firstMorphTargets[i], targetCount, node, document);
    }
    return result;
}

}  // namespace ogrecook
