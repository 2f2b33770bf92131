#include "converters/import/rig_skeleton.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "converters/import/bone_keys.h"
#include "converters/import/parts.h"
#include "converters/model/engine_fit.h"
#include "formats/base/parallel.h"
#include "formats/skeleton/skeleton_builder.h"

namespace ogrecook {
namespace {

constexpr double kShapeTolerance = 1e-3;

bool isSkewed(const glm::dmat3& axes) {
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3& a = axes[axis];
        const glm::dvec3& b = axes[(axis + 1) % 3];
        if (std::abs(glm::dot(a, b)) > kShapeTolerance * glm::length(a) * glm::length(b)) return true;
    }
    return false;
}

// Whether it makes a sphere anything but a sphere.
bool deforms(const glm::dmat3& axes) {
    const auto [shortest, longest] = std::minmax({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    return longest - shortest > kShapeTolerance * longest || isSkewed(axes);
}

// Zero for what is zero in the source, but went through a matrix and its inverse.
glm::dvec3 withoutRounding(const glm::dvec3& vector, double size) {
    return glm::mix(vector, glm::dvec3(0), glm::lessThan(glm::abs(vector), glm::dvec3(size * 1e-12)));
}

bool isFiniteKey(const BoneKey& key) {
    return std::isfinite(key.time + key.rotation.w) && isFinite(key.translation) && isFinite(key.scale);
}

}  // namespace

RigSkeleton::RigSkeleton(const Rig& rig, const std::vector<Clip>& clips, Diagnostics& diagnostics)
    : rig_(rig), diagnostics_(diagnostics), carriers_(rig.nodes.size()) {
    const std::vector<bool> isBone = chooseBones();
    for (size_t node = 0; node < rig.nodes.size(); ++node) {
        if (!isBone[node]) continue;
        carriers_[node] = addBone(rig.nodes[node].name);
        frames_.push_back({node});
    }
    placeBones();
    for (const Clip& clip : clips) skeleton_.animations.push_back(animate(clip));
}

std::vector<bool> RigSkeleton::chooseBones() const {
    std::vector<bool> needed(rig_.nodes.size());
    for (size_t node = 0; node < needed.size(); ++node) needed[node] = rig_.nodes[node].role == RigNode::Role::Joint;
    for (const Take& take : rig_.takes) {
        for (const Motion& motion : take.motions) needed[motion.node] = true;
    }
    std::vector<bool> wanted = needed;
    for (size_t node = 0; node < wanted.size(); ++node) {
        if (rig_.nodes[node].role == RigNode::Role::Marker) wanted[node] = true;
    }
    // One place is kept for the bone that never moves.
    return static_cast<size_t>(std::count(wanted.begin(), wanted.end(), true)) < kMostBonesInOgre ? wanted : needed;
}

std::vector<bool> RigSkeleton::findStretching() const {
    std::vector<bool> stretches(rig_.nodes.size());
    for (const Take& take : rig_.takes) {
        for (const Motion& motion : take.motions) {
            if (!motion.scales) continue;
            const Matrix fromRest = glm::inverse(rig_.nodes[motion.node].local);
            const auto isDeformedAt = [&](double time) { return deforms(motion.localAt(time) * fromRest); };
            if (std::ranges::any_of(motion.times, isDeformedAt)) stretches[motion.node] = true;
        }
    }
    return stretches;
}

void RigSkeleton::placeBones() {
    const std::vector<Matrix> bind = bindPose(rig_);
    std::vector<bool> stretches = findStretching();
    std::vector<Matrix> boneWorlds(frames_.size());
    // From each node's space to that of the bone that carries it.
    std::vector<Matrix> toCarrier(rig_.nodes.size());
    for (const size_t index : parentsFirst(rig_)) {
        const RigNode& node = rig_.nodes[index];
        const std::optional<uint16_t> parentBone = node.parent ? carriers_[*node.parent] : std::nullopt;
        const Matrix before = node.parent ? toCarrier[*node.parent] : Matrix(1);
        if (node.parent && stretches[*node.parent]) stretches[index] = true;
        if (!carriers_[index]) {
            carriers_[index] = parentBone;
            toCarrier[index] = before * node.local;
            continue;
        }

        const uint16_t handle = *carriers_[index];
        Placement world = toPlacement(bind[index]);
        world.scale = glm::dvec3(1);
        // OGRE scales vertices along the model's axes, not the bone's, so a bone that stretches must share them.
        if (stretches[index]) world.rotation = Placement().rotation;
        boneWorlds[handle] = toMatrix(world);
        const Matrix after = glm::inverse(bind[index]) * boneWorlds[handle];
        toCarrier[index] = glm::inverse(after);

        Placement rest = parentBone ? toPlacement(glm::inverse(boneWorlds[*parentBone]) * boneWorlds[handle]) : world;
        rest.scale = glm::dvec3(1);
        rest.position = withoutRounding(rest.position, glm::length(world.position) + glm::length(rest.position));
        frames_[handle] = {index, rest, before, after, stretches[index]};
        Bone& bone = skeleton_.bones[handle];
        bone.parent = parentBone;
        bone.position = rest.position;
        bone.orientation = Quat(rest.rotation);
        if (!isInvertible(bind[index]) || !isFinite(bone.position)) {
            fail("import/degenerate-bone", {rig_.file},
                 fmt::format("at rest, '{}' is flat or has no finite place", bone.name));
        }
    }
}

uint16_t RigSkeleton::addBone(std::string_view name) {
    if (skeleton_.bones.size() == kMostBones) {
        fail("import/bone-count", {rig_.file},
             fmt::format("the skeleton needs more than the limit of {} bones", kMostBones));
    }
    const auto handle = static_cast<uint16_t>(skeleton_.bones.size());
    const std::string readable = readableName(name);
    skeleton_.bones.push_back({names_.claim(readable.empty() ? fmt::format("bone{}", handle) : readable), handle});
    return handle;
}

SkeletalAnimation RigSkeleton::animate(const Clip& clip) {
    std::vector<const Motion*> motions(frames_.size());
    for (const Motion& motion : rig_.takes[clip.take].motions) motions[*carriers_[motion.node]] = &motion;

    SkeletalAnimation animation{clip.name, static_cast<float>(clip.end - clip.start)};
    animation.tracks.resize(frames_.size());
    parallelFor(frames_.size(), [&](size_t bone) {
        const BoneFrame& frame = frames_[bone];
        const Motion* motion = motions[bone];
        // A node without motion still needs keys where it rests elsewhere than it was bound.
        const auto placementAt = [&](double time) {
            const Matrix local = motion ? motion->localAt(clip.start + time) : rig_.nodes[frame.node].local;
            return toPlacement(frame.before * local * frame.after);
        };
        const std::vector<double> times = keyTimesIn(clip, motion ? motion->times : std::vector<double>());
        animation.tracks[bone] = {static_cast<uint16_t>(bone),
                                  fitBoneKeys(frame.rest, times, motion && motion->curves, placementAt, keyAllowance_)};
    });
    std::erase_if(animation.tracks, [](const BoneTrack& track) { return track.keys.empty(); });

    for (const BoneTrack& track : animation.tracks) {
        if (!std::ranges::all_of(track.keys, isFiniteKey)) {
            fail("import/not-a-number", {rig_.file},
                 fmt::format("a key of '{}' in '{}' is not a number", skeleton_.bones[track.bone].name, clip.name));
        }
        if (motions[track.bone]) warnIfSkewed(track.bone, *motions[track.bone]);
    }
    return animation;
}

void RigSkeleton::warnIfSkewed(uint16_t bone, const Motion& motion) {
    const BoneFrame& frame = frames_[bone];
    const std::optional<uint16_t> parent = skeleton_.bones[bone].parent;
    const bool parentStretches = parent && frames_[*parent].stretches;
    if (!frame.stretches && !deforms(frame.before)) return;
    const auto isSkewedAt = [&](double time) {
        const Matrix local = frame.before * motion.localAt(time) * frame.after;
        const bool turns = std::abs(toPlacement(local).rotation.w) < 1 - kShapeTolerance * kShapeTolerance;
        return (frame.stretches ? isSkewed(local) : deforms(local)) || (parentStretches && turns);
    };
    if (warnedOfSkew_ || !std::ranges::any_of(motion.times, isSkewedAt)) return;
    warnedOfSkew_ = true;
    diagnostics_.warning("import/skew", {rig_.file},
                         fmt::format("uneven scaling skews '{}' as it moves, which OGRE's bones can only approximate",
                                     skeleton_.bones[bone].name));
}

uint16_t RigSkeleton::boneOf(std::optional<size_t> node) {
    if (node && carriers_[*node]) return *carriers_[*node];
    if (!staticBone_) staticBone_ = addBone("static");
    return *staticBone_;
}

Skeleton RigSkeleton::finish() { return std::move(skeleton_); }

}  // namespace ogrecook
