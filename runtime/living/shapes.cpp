#include "runtime/living/shapes.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>

#include "runtime/living/sampling.h"
#include "runtime/stage/space.h"

namespace ogrecook::runtime {
namespace {

// How much of each shape is wanted.
using ShapeMix = std::map<pack::Index, float>;

void mixTrack(const pack::Pack& pack, const pack::Clip& clip, const pack::ShapeTrack& track, float time, float weight,
              ShapeMix& mix) {
    if (track.times.empty() || track.times.count != track.keys.count) pack.refuse("a track's keys and times differ");
    const auto keys = pack[track.keys];
    const auto [from, to, blend] = keysAround(pack[track.times], clip, time);
    for (const pack::ShapeShare& entry : pack[keys[from]]) mix[entry.shape] += entry.share * weight * (1 - blend);
    for (const pack::ShapeShare& entry : pack[keys[to]]) mix[entry.shape] += entry.share * weight * blend;
}

void mixPoses(const pack::Pack& pack, const pack::Clip& clip, pack::Index vertexSet, float time, float weight,
              ShapeMix& mix) {
    for (const pack::ShapeTrack& track : pack[clip.shapeTracks]) {
        if (track.vertexSet == vertexSet && !track.morphs) mixTrack(pack, clip, track, time, weight, mix);
    }
}

void morphStream(const pack::Pack& pack, const ShapeMix& mix, pack::Array<glm::vec3> pack::Shape::*stream,
                 std::span<glm::vec3> values) {
    const auto covers = [&](const auto& entry) {
        return (pack.at<pack::Shape>(entry.first).*stream).count == values.size();
    };
    if (mix.empty() || !std::ranges::all_of(mix, covers)) return;
    std::ranges::fill(values, glm::vec3(0));
    for (const auto& [shape, share] : mix) {
        const auto key = pack[pack.at<pack::Shape>(shape).*stream];
        for (std::size_t vertex = 0; vertex < values.size(); ++vertex) values[vertex] += key[vertex] * share;
    }
}

void addPoses(const pack::Pack& pack, const ShapeMix& mix, std::span<glm::vec3> positions,
              std::span<glm::vec3> normals) {
    std::vector<glm::vec3> posedNormals;
    for (const auto& [index, share] : mix) {
        const pack::Shape& shape = pack.at<pack::Shape>(index);
        const auto vertices = pack[shape.vertices];
        const auto offsets = pack[shape.positions];
        const auto poseNormals = pack[shape.normals];
        const bool hasNormals = !normals.empty() && poseNormals.size() == vertices.size();
        if (offsets.size() != vertices.size()) pack.refuse("a pose's vertices and offsets differ");
        if (hasNormals) posedNormals.resize(normals.size(), glm::vec3(0));
        for (std::size_t entry = 0; entry < vertices.size(); ++entry) {
            if (vertices[entry] >= positions.size()) pack.refuse("a pose moves a vertex that its mesh lacks");
            positions[vertices[entry]] += offsets[entry] * share;
            if (hasNormals) posedNormals[vertices[entry]] += poseNormals[entry] * share;
        }
    }
    // A pose holds whole normals; the mesh's own fills whatever share the poses leave.
    for (std::size_t vertex = 0; vertex < posedNormals.size(); ++vertex) {
        const float rest = std::max(0.0F, 1 - glm::length(posedNormals[vertex]));
        normals[vertex] = posedNormals[vertex] + normals[vertex] * rest;
    }
}

}  // namespace

void applyShapes(const pack::Pack& pack, std::span<const pack::Playback> playbacks, double time, pack::Index vertexSet,
                 std::span<glm::vec3> positions, std::span<glm::vec3> normals) {
    ShapeMix morph;
    ShapeMix poses;
    for (const pack::Playback& playback : playbacks) {
        if (playback.weight == 0) continue;
        const pack::Clip& clip = pack.at<pack::Clip>(playback.clip);
        const float clipTime = timeInClip(playback, clip, time);
        for (const pack::ShapeTrack& track : pack[clip.shapeTracks]) {
            if (track.vertexSet != vertexSet || !track.morphs) continue;
            morph.clear();
            mixTrack(pack, clip, track, clipTime, 1, morph);
        }
        mixPoses(pack, clip, vertexSet, clipTime, playback.weight, poses);
        if (clip.baseClip != pack::kNone) {
            mixPoses(pack, pack.at<pack::Clip>(clip.baseClip), vertexSet, clip.baseTime, -playback.weight, poses);
        }
    }
    if (morph.empty() && poses.empty()) return;
    morphStream(pack, morph, &pack::Shape::positions, positions);
    morphStream(pack, morph, &pack::Shape::normals, normals);
    addPoses(pack, poses, positions, normals);
    for (glm::vec3& normal : normals) normal = unitOrZero(normal);
}

}  // namespace ogrecook::runtime
