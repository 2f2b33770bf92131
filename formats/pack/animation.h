#pragma once

// Skeletons, clips, and who plays them. docs/animation.md explains the tables.

#include <span>
#include <string_view>
#include <vector>

#include "formats/pack/scene.h"

namespace ogrecook::pack {

// Each key is relative to its target's rest transform: the position is added, the rotation multiplies from the
// right, and the scale multiplies.
struct TransformTrack {
    static constexpr TableId kTable{"TRAK", 1};

    Index bone = 0;      // counted from the skeleton's first; 0 in the clip of a node
    Array<float> times;  // never falling
    Array<Transform> keys;
};

// A whole morph key, or a pose's offsets for some vertices.
struct Shape {
    static constexpr TableId kTable{"SHAP", 1};

    Array<Index> vertices;  // empty for a morph key
    Array<glm::vec3> positions;
    Array<glm::vec3> normals;  // as many, or none
};

struct ShapeShare {
    Index shape = 0;
    float share = 0;
};

struct ShapeTrack {
    static constexpr TableId kTable{"SHTR", 1};

    Index vertexSet = 0;
    Bool morphs = false;  // its shapes replace the vertices, rather than add to them
    Array<float> times;
    Array<Array<ShapeShare>> keys;
};

struct Clip {
    static constexpr TableId kTable{"CLIP", 1};

    Text name;
    float length = 0;
    Bool spline = false;
    Bool spherical = false;   // rotations turn at a steady rate between keys
    Bool closesLoop = false;  // a track that ends early moves on toward its first key, rather than hold its last
    Index baseClip = kNone;   // if set, what this clip has at baseTime is taken out of every sample
    float baseTime = 0;
    Range<TransformTrack> tracks;  // by bone
    Range<ShapeTrack> shapeTracks;
};

struct Bone {
    static constexpr TableId kTable{"BONE", 1};

    Text name;
    Index parent = kNone;  // counted from the skeleton's first; comes earlier
    Transform rest;
};

struct Skeleton {
    static constexpr TableId kTable{"SKEL", 1};

    Text name;
    Range<Bone> bones;
    Range<Clip> clips;        // those of linked skeletons too
    Bool cumulative = false;  // off: weights that sum to more than 1 are scaled down
};

inline constexpr std::size_t kBonesPerVertex = 8;

// The weights fall and sum to 1, or are all 0 for a vertex that stays where it is.
struct VertexBones {
    std::array<std::uint16_t, kBonesPerVertex> bones{};
    std::array<float, kBonesPerVertex> weights{};
};

// A vertex set that bones or shapes move.
struct Skin {
    static constexpr TableId kTable{"SKIN", 1};

    Index vertexSet = 0;
    Array<VertexBones> bones;  // for each vertex, or empty
};

// What makes a mesh movable.
struct Rig {
    static constexpr TableId kTable{"RIGS", 1};

    Index mesh = 0;
    Index skeleton = kNone;
    Range<Skin> skins;
    Range<Clip> shapeClips;
};

// The clip is sampled at start + speed * time.
struct Playback {
    Index clip = 0;
    float weight = 1;
    float speed = 1;
    float start = 0;
    Bool loops = true;
};

struct EntityMotion {
    static constexpr TableId kTable{"EMOT", 1};

    Index entity = 0;
    Array<Playback> playbacks;
};

struct NodeMotion {
    static constexpr TableId kTable{"NMOT", 1};

    Index node = 0;
    Array<Playback> playbacks;  // of weight 0 where the scene does not enable the clip
};

// Puts a bone between a node and its parent, which is the node of the entity.
struct Attachment {
    static constexpr TableId kTable{"ATCH", 1};

    Index node = 0;
    Index entity = 0;
    Index bone = 0;
};

struct ClipChoice {
    std::string_view name;
    float weight = 1;
};

// Splits "Walk:0.7 Wave:0.3". A name in `known` is recognised even if it has spaces or colons; any other comes back
// as one word, for the caller to refuse.
std::vector<ClipChoice> parseClipChoices(std::string_view text, std::span<const std::string_view> known);

}  // namespace ogrecook::pack
