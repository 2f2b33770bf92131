#include "converters/import/threeds_rig.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <map>

#include "converters/import/clips.h"
#include "converters/import/threeds_spline.h"

namespace ogrecook {
namespace {

using NodeKind = threeds::Node::Kind;

// A node's tracks together. Cameras and spotlights have no rotation track: they face their target.
class NodeCurves {
public:
    NodeCurves(const threeds::Node& node, const threeds::Node* target)
        : position_(node.position, ThreeDsSpline::Kind::Vector),
          rotation_(node.rotation, ThreeDsSpline::Kind::Rotation),
          scale_(node.scale, ThreeDsSpline::Kind::Vector),
          roll_(node.roll, ThreeDsSpline::Kind::Angle),
          target_(target ? target->position : node.position, ThreeDsSpline::Kind::Vector) {}

    Placement at(double frame) const {
        const glm::dvec3 origin(0);
        Placement placement{position_.valueAt(frame, origin), rotation_.rotationAt(frame),
                            scale_.valueAt(frame, glm::dvec3(1))};
        const glm::dvec3 sight = target_.valueAt(frame, origin) - placement.position;
        if (sight != origin) {
            const glm::dvec3 up = sight.x == 0 && sight.y == 0 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1);
            const double roll = glm::radians(roll_.valueAt(frame, origin).x);
            placement.rotation = glm::quatLookAt(glm::normalize(sight), up) * glm::angleAxis(roll, glm::dvec3(0, 0, 1));
        }
        return placement;
    }

    std::array<const ThreeDsSpline*, 5> splines() const { return {&position_, &rotation_, &scale_, &roll_, &target_}; }

private:
    ThreeDsSpline position_;
    ThreeDsSpline rotation_;
    ThreeDsSpline scale_;
    ThreeDsSpline roll_;
    ThreeDsSpline target_;
};

std::vector<NodeCurves> curvesOf(const threeds::Scene& scene) {
    std::map<std::string_view, const threeds::Node*> targets;
    for (const threeds::Node& node : scene.nodes) {
        if (node.kind == NodeKind::CameraTarget || node.kind == NodeKind::SpotTarget) targets[node.object] = &node;
    }
    std::vector<NodeCurves> curves;
    curves.reserve(scene.nodes.size());
    for (const threeds::Node& node : scene.nodes) {
        const bool aims = node.kind == NodeKind::Camera || node.kind == NodeKind::Spot;
        curves.emplace_back(node, aims ? targets[node.object] : nullptr);
    }
    return curves;
}

// Exporters store a mirrored object's vertices as they are seen, under a mirroring matrix, but write its node without
// the mirror. 3ds Max puts that mirror in X; another is taken only if it explains the node's axes exactly.
Matrix mirrorLeftOutOf(const Matrix& node, const Matrix& object) {
    constexpr double kExact = 1e-3;
    const glm::dmat3 difference = glm::inverse(glm::dmat3(node)) * glm::dmat3(object);
    if (glm::determinant(object) > 0 || glm::determinant(node) < 0) return Matrix(1);
    for (const glm::dvec3 signs : {glm::dvec3(1, -1, 1), glm::dvec3(1, 1, -1), glm::dvec3(-1)}) {
        const glm::dvec3 diagonal(difference[0][0], difference[1][1], difference[2][2]);
        if (glm::distance(diagonal, signs) < kExact) return glm::scale(Matrix(1), signs);
    }
    return glm::scale(Matrix(1), glm::dvec3(-1, 1, 1));
}

// Names are cut to ten letters, so several objects may share one. Their nodes then come in the same order.
class ObjectsByName {
public:
    explicit ObjectsByName(const threeds::Scene& scene) {
        for (size_t i = 0; i < scene.objects.size(); ++i) entries_[scene.objects[i].name].objects.push_back(i);
    }

    std::optional<size_t> nextFor(const threeds::Node& node) {
        const auto found = entries_.find(node.object);
        if (node.kind != NodeKind::Object || found == entries_.end()) return std::nullopt;
        Entry& entry = found->second;
        return entry.objects[std::min(entry.taken++, entry.objects.size() - 1)];
    }

private:
    struct Entry {
        std::vector<size_t> objects;
        size_t taken = 0;
    };

    std::map<std::string_view, Entry> entries_;
};

std::vector<ThreeDsInstance> placeObjects(const threeds::Scene& scene, const Rig& rig, const Matrix& axes) {
    const std::vector<Matrix> worlds = bindPose(rig);
    ObjectsByName objects(scene);
    std::vector<std::optional<Matrix>> toOwnSpace(scene.objects.size());
    std::vector<ThreeDsInstance> instances;
    for (size_t index = 0; index < scene.nodes.size(); ++index) {
        const threeds::Node& node = scene.nodes[index];
        const std::optional<size_t> found = objects.nextFor(node);
        if (!found) continue;
        const threeds::Object& object = scene.objects[*found];
        if (!toOwnSpace[*found]) {
            // A flat matrix cannot be undone, so such an object stays where it is stored.
            const Matrix nodeWorld = glm::inverse(axes) * worlds[index];
            const Matrix stored = isInvertible(object.matrix) ? Matrix(object.matrix) : nodeWorld;
            toOwnSpace[*found] = mirrorLeftOutOf(nodeWorld, stored) * glm::inverse(stored);
        }
        const Matrix aboutPivot = glm::translate(worlds[index], -glm::dvec3(node.pivot));
        instances.push_back({rig.nodes[index].name, &object, index, aboutPivot * *toOwnSpace[*found]});
    }
    for (size_t index = 0; index < scene.objects.size(); ++index) {
        if (!toOwnSpace[index]) instances.push_back({scene.objects[index].name, &scene.objects[index], {}, axes});
    }
    return instances;
}

// Whether each node has an object at or below it.
std::vector<bool> findCarriers(const ThreeDsRig& built) {
    std::vector<bool> carries(built.rig.nodes.size());
    for (const ThreeDsInstance& instance : built.instances) {
        for (auto node = instance.node; node && !carries[*node]; node = built.rig.nodes[*node].parent) {
            carries[*node] = true;
        }
    }
    return carries;
}

double lastFrameOf(const threeds::Scene& scene) {
    int32_t last = std::max(scene.lastFrame, 0);
    for (const threeds::Node& node : scene.nodes) {
        for (const threeds::Track* track : {&node.position, &node.rotation, &node.scale}) {
            if (!track->keys.empty()) last = std::max(last, track->keys.back().frame);
        }
    }
    return last;
}

Take takeOf(const threeds::Scene& scene, const ThreeDsRig& built, const std::vector<NodeCurves>& curves,
            double framesPerSecond) {
    const double lastFrame = lastFrameOf(scene);
    const std::vector<bool> carries = findCarriers(built);
    Take take{std::string(kDefaultClipName), lastFrame / framesPerSecond};
    double keyCount = 0;
    for (size_t node = 0; node < curves.size(); ++node) {
        if (!carries[node]) continue;
        std::vector<double> times;
        for (const ThreeDsSpline* spline : curves[node].splines()) {
            keyCount += spline->countUnstoredKeysUpTo(lastFrame);
            if (!(keyCount <= kMostRepeatedThreeDsKeys)) {
                fail("import/too-large", {built.rig.file},
                     fmt::format("its loops and turns come to more than the limit of {:.0f} keys",
                                 kMostRepeatedThreeDsKeys));
            }
            for (const double frame : spline->keyFramesUpTo(lastFrame)) times.push_back(frame / framesPerSecond);
        }
        if (times.empty()) continue;
        take.motions.push_back({node, std::move(times), [curve = curves[node], framesPerSecond](double time) {
                                    return toMatrix(curve.at(time * framesPerSecond));
                                }});
    }
    return take;
}

}  // namespace

ThreeDsRig buildThreeDsRig(const threeds::Scene& scene, const std::string& file, const Matrix& axes,
                           double framesPerSecond) {
    const std::vector<NodeCurves> curves = curvesOf(scene);
    ThreeDsRig built{{file}};
    const size_t world = scene.nodes.size();
    for (size_t index = 0; index < scene.nodes.size(); ++index) {
        const threeds::Node& node = scene.nodes[index];
        built.rig.nodes.push_back({node.instance.empty() ? node.object : node.instance, node.parent.value_or(world),
                                   node.kind == NodeKind::Object ? RigNode::Role::Marker : RigNode::Role::Frame,
                                   toMatrix(withVolume(curves[index].at(0)))});
    }
    built.rig.nodes.push_back({"world", std::nullopt, RigNode::Role::Frame, axes});
    built.instances = placeObjects(scene, built.rig, axes);
    if (Take take = takeOf(scene, built, curves, framesPerSecond); !take.motions.empty()) {
        built.rig.takes.push_back(std::move(take));
    }
    return built;
}

}  // namespace ogrecook
