#include "converters/living/clips.h"

namespace ogrecook {

std::optional<pack::Index> ClipList::find(std::string_view name) const {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return std::nullopt;
    return range.first + static_cast<pack::Index>(found - names.begin());
}

ClipList addClips(CookContext& context, std::span<const ClipDraft> drafts) {
    pack::Writer& writer = context.writer;
    ClipList list;
    list.range = {static_cast<pack::Index>(writer.all<pack::Clip>().size()), static_cast<uint32_t>(drafts.size())};
    for (const ClipDraft& draft : drafts) list.names.push_back(draft.name);
    for (const ClipDraft& draft : drafts) {
        pack::Clip clip = draft.record;
        clip.name = writer.addText(draft.name);
        clip.closesLoop = context.options.shortTracksLoop;
        if (draft.base) {
            clip.baseClip =
                list.find(draft.base->animation.empty() ? draft.name : draft.base->animation).value_or(pack::kNone);
            clip.baseTime = draft.base->time;
        }
        writer.add(clip);
    }
    return list;
}

pack::TransformTrack addTrackKeys(pack::Writer& writer, pack::Index bone, std::vector<TimedTransform> keys) {
    std::ranges::stable_sort(keys, {}, &TimedTransform::time);
    const auto times = writer.reserve<float, pack::Heap::Data>(keys.size());
    const auto transforms = writer.reserve<pack::Transform, pack::Heap::Data>(keys.size());
    std::ranges::transform(keys, times.values.begin(), &TimedTransform::time);
    std::ranges::transform(keys, transforms.values.begin(), &TimedTransform::transform);
    return {bone, times.run, transforms.run};
}

}  // namespace ogrecook
