#include "converters/geometry/transform.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <map>

#include "converters/geometry/buffers.h"
#include "converters/geometry/streams.h"
#include "converters/geometry/triangles.h"
#include "converters/geometry/vertex_set.h"

namespace ogrecook {
namespace {

bool isEven(Vec3 scale, float tolerance = 0) {
    return std::abs(scale.x - scale.y) <= tolerance && std::abs(scale.x - scale.z) <= tolerance;
}

float largestOf(Vec3 values) { return std::max({values.x, values.y, values.z}); }

// Takes directions to new ones of the same length.
class DirectionMap {
public:
    DirectionMap(const Mat3& turn, Vec3 stretch) : turn_(turn), stretch_(stretch), even_(isEven(stretch)) {}

    Vec3 operator()(Vec3 direction) const {
        if (even_) return turn_ * direction;
        const Vec3 stretched = stretch_ * direction;
        const float length = glm::length(stretched);
        return length > 0 ? turn_ * stretched * (glm::length(direction) / length) : direction;
    }

private:
    Mat3 turn_;
    Vec3 stretch_;
    bool even_;
};

struct VertexMaps {
    explicit VertexMaps(const ModelTransform& transform)
        : linear(transform.linear()),
          translation(transform.translation),
          normal(transform.turn, 1.0F / transform.scale),
          tangent(transform.turn, transform.scale),
          handedness(transform.mirrors() ? -1 : 1) {}

    Vec3 point(Vec3 position) const { return linear * position + translation; }

    Mat3 linear;
    Vec3 translation;
    DirectionMap normal;
    DirectionMap tangent;
    float handedness;
};

void transformElements(VertexData& vertices, const VertexMaps& maps) {
    std::vector<ElementStream> streams;
    for (const VertexElement& element : vertices.elements) {
        const auto replace = [&](ElementType type, auto map) {
            std::vector<Vec4> values = readStream<Vec4>(vertices, element.semantic, element.index);
            for (Vec4& value : values) value = map(value);
            streams.push_back({element.semantic, element.index, type, encodeStream(values, type)});
        };
        if (element.semantic == Semantic::Position) {
            // Integers and halves have not the range for a new place.
            const ElementType type = element.type == ElementType::Float4 ? element.type : ElementType::Float3;
            replace(type, [&](Vec4 value) { return Vec4(maps.point(value), value.w); });
        } else if (element.semantic == Semantic::Normal) {
            replace(element.type, [&](Vec4 value) { return Vec4(maps.normal(value), value.w); });
        } else if (element.semantic == Semantic::Tangent || element.semantic == Semantic::Binormal) {
            replace(element.type, [&](Vec4 value) { return Vec4(maps.tangent(value), value.w * maps.handedness); });
        }
    }
    putElements(vertices, streams);
}

void transformVertexAnimation(const VertexSet& set, const VertexMaps& maps) {
    for (Pose* pose : set.poses) {
        for (PoseOffset& offset : pose->offsets) {
            offset.position = maps.linear * offset.position;
            offset.normal = maps.normal(offset.normal);
        }
    }
    for (MorphKey* key : set.morphKeys) {
        for (Vec3& position : key->positions) position = maps.point(position);
        for (Vec3& normal : key->normals) normal = maps.normal(normal);
    }
}

// Bounds well beyond the vertices were made so on purpose, to hold the animation.
bool hasRoomyBounds(const Mesh& mesh) {
    constexpr float kUsualPadding = 0.05F;
    if (!mesh.bounds) return false;
    const MeshBounds tight = measureBounds(mesh);
    const Vec3 room = glm::max(tight.minimum - mesh.bounds->minimum, mesh.bounds->maximum - tight.maximum);
    return std::isfinite(largestOf(room)) && largestOf(room) > kUsualPadding * largestOf(tight.maximum - tight.minimum);
}

MeshBounds enlargedBy(MeshBounds bounds, const MeshBounds& box, const VertexMaps& maps) {
    for (int corner = 0; corner < 8; ++corner) {
        const glm::bvec3 high(corner & 1, corner & 2, corner & 4);
        const Vec3 point = maps.point(glm::mix(box.minimum, box.maximum, high));
        bounds = {glm::min(bounds.minimum, point), glm::max(bounds.maximum, point),
                  std::max(bounds.radius, glm::length(point))};
    }
    return bounds;
}

bool onlySwapsAxes(const Mat3& turn) {
    return glm::round(turn[0]) == turn[0] && glm::round(turn[1]) == turn[1] && glm::round(turn[2]) == turn[2];
}

// A bone's orientation and scale in the model's space, which the engine combines separately.
struct RestFrame {
    Quat orientation{1, 0, 0, 0};
    Vec3 scale{1};

    // The vector that is to a stretched model what `local` is to this one.
    Vec3 stretched(Vec3 local, Vec3 stretch) const {
        if (isEven(stretch) || scale.x * scale.y * scale.z == 0) return local * stretch;
        return glm::conjugate(orientation) * (stretch * (orientation * (scale * local))) / scale;
    }
};

// Each bone's parent's frame, by the bone's handle.
std::map<uint16_t, RestFrame> parentFrames(const Skeleton& skeleton) {
    std::multimap<std::optional<uint16_t>, const Bone*> children;
    for (const Bone& bone : skeleton.bones) children.emplace(bone.parent, &bone);
    std::map<uint16_t, RestFrame> frames;
    std::vector<std::pair<std::optional<uint16_t>, RestFrame>> pending{{std::nullopt, {}}};
    while (!pending.empty()) {
        const auto [parent, frame] = pending.back();
        pending.pop_back();
        for (auto [child, end] = children.equal_range(parent); child != end; ++child) {
            const Bone& bone = *child->second;
            frames[bone.handle] = frame;
            const Quat orientation = glm::normalize(frame.orientation * bone.orientation);
            pending.emplace_back(bone.handle, RestFrame{orientation, frame.scale * bone.scale});
        }
    }
    return frames;
}

// Restates rotations and scales for axes that were swapped and flipped.
struct AxisSwap {
    Mat3 matrix;

    Quat rotation(Quat value) const {
        return {value.w, glm::determinant(matrix) * (matrix * Vec3(value.x, value.y, value.z))};
    }
    Vec3 scale(Vec3 value) const { return glm::matrixCompMult(matrix, matrix) * value; }
};

}  // namespace

Mat3 ModelTransform::linear() const { return {turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z}; }

bool ModelTransform::mirrors() const { return glm::determinant(turn) < 0; }

void transformMesh(Mesh& mesh, const ModelTransform& transform) {
    const VertexMaps maps(transform);
    const bool roomy = hasRoomyBounds(mesh);
    forEachVertexSet(mesh, [&](const VertexSet& set) {
        transformElements(*set.vertices, maps);
        transformVertexAnimation(set, maps);
    });
    for (SubMesh& subMesh : mesh.subMeshes) {
        for (Vec3& extreme : subMesh.extremes) extreme = maps.point(extreme);
    }
    if (transform.mirrors()) reverseWinding(mesh);
    if (mesh.lodStrategy == LodStrategy::DistanceSphere || mesh.lodStrategy == LodStrategy::DistanceBox) {
        for (LodLevel& level : mesh.lods) level.value *= largestOf(transform.scale);
    }
    mesh.bounds = roomy ? enlargedBy(measureBounds(mesh), *mesh.bounds, maps) : measureBounds(mesh);
}

void transformSkeleton(Skeleton& skeleton, const ModelTransform& transform) {
    // What cannot be had by swapping every bone's axes is a rotation of the roots.
    Mat3 flip(1);
    flip[0][0] = transform.mirrors() ? -1 : 1;
    const AxisSwap swap{onlySwapsAxes(transform.turn) ? transform.turn : flip};
    const Mat3 rootTurn = transform.turn * glm::transpose(swap.matrix);

    std::map<uint16_t, RestFrame> frames = parentFrames(skeleton);
    std::map<uint16_t, Mat3> offsetTurns;
    for (Bone& bone : skeleton.bones) {
        const Mat3 offsetTurn = offsetTurns[bone.handle] = bone.parent ? swap.matrix : transform.turn;
        bone.position = offsetTurn * frames[bone.handle].stretched(bone.position, transform.scale);
        bone.orientation = swap.rotation(bone.orientation);
        bone.scale = swap.scale(bone.scale);
        if (bone.parent) continue;
        bone.position += transform.translation;
        bone.orientation = glm::quat_cast(rootTurn) * bone.orientation;
    }
    for (SkeletalAnimation& animation : skeleton.animations) {
        for (BoneTrack& track : animation.tracks) {
            const RestFrame& frame = frames[track.bone];
            const Mat3& offsetTurn = offsetTurns[track.bone];
            for (BoneKey& key : track.keys) {
                key.translation = offsetTurn * frame.stretched(key.translation, transform.scale);
                key.rotation = swap.rotation(key.rotation);
                key.scale = swap.scale(key.scale);
            }
        }
    }
}

bool animationFollowsExactly(const Skeleton& skeleton, const ModelTransform& transform) {
    constexpr float kNoise = 1e-4F;
    const bool stretches = !isEven(transform.scale);
    const bool tilts = !onlySwapsAxes(transform.turn);
    const auto shears = [&](const BoneKey& key) {
        const bool rotates = glm::length(Vec3(key.rotation.x, key.rotation.y, key.rotation.z)) > kNoise;
        return (stretches && rotates) || (tilts && !isEven(key.scale, kNoise));
    };
    for (const SkeletalAnimation& animation : skeleton.animations) {
        for (const BoneTrack& track : animation.tracks) {
            if (std::ranges::any_of(track.keys, shears)) return false;
        }
    }
    return true;
}

}  // namespace ogrecook
