#pragma once

#include <optional>
#include <string>

#include "converters/cook/cook_context.h"
#include "formats/pack/animation.h"
#include "formats/serializer/base_key.h"

namespace ogrecook {

// A clip whose name and base are not yet in the pack.
struct ClipDraft {
    std::string name;
    std::optional<BaseKey> base;
    pack::Clip record;
};

// Clips that lie together in the pack, and their names in the same order.
struct ClipList {
    pack::Range<pack::Clip> range;
    std::vector<std::string> names;

    // The clip's index in the pack.
    std::optional<pack::Index> find(std::string_view name) const;
};

// A base key that names none of the drafts is dropped.
ClipList addClips(CookContext& context, std::span<const ClipDraft> drafts);

struct TimedTransform {
    float time = 0;
    pack::Transform transform;
};

// The keys may come in any order.
pack::TransformTrack addTrackKeys(pack::Writer& writer, pack::Index bone, std::vector<TimedTransform> keys);

}  // namespace ogrecook
