#include "formats/pack/animation.h"

#include <algorithm>
#include <cmath>

#include "formats/base/text.h"

namespace ogrecook::pack {
namespace {

ClipChoice withoutWeight(std::string_view phrase) {
    const std::size_t colon = phrase.rfind(':');
    if (colon == std::string_view::npos) return {phrase};
    const std::optional<float> weight = parseNumber<float>(phrase.substr(colon + 1));
    if (!weight || !std::isfinite(*weight)) return {phrase};
    return {phrase.substr(0, colon), *weight};
}

}  // namespace

std::vector<ClipChoice> parseClipChoices(std::string_view text, std::span<const std::string_view> known) {
    std::vector<ClipChoice> choices;
    const auto wordEnd = [&](std::size_t from) { return std::min(text.find_first_of(" \t\r\n", from), text.size()); };
    for (text = trim(text); !text.empty();) {
        std::size_t length = wordEnd(0);
        ClipChoice choice = withoutWeight(text.substr(0, length));
        std::size_t longestName = 0;
        for (const std::string_view name : known) {
            if (name.size() <= longestName || !text.starts_with(name)) continue;
            const std::string_view phrase = text.substr(0, wordEnd(name.size()));
            const ClipChoice candidate = phrase == name ? ClipChoice{phrase} : withoutWeight(phrase);
            if (candidate.name != name) continue;
            choice = candidate;
            length = phrase.size();
            longestName = name.size();
        }
        choices.push_back(choice);
        text = trim(text.substr(length));
    }
    return choices;
}

}  // namespace ogrecook::pack
