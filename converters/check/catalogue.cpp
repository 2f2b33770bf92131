#include "converters/check/catalogue.h"

#include <algorithm>

namespace ogrecook::check {

std::vector<const CodeEntry*> catalogue() {
    std::vector<const CodeEntry*> entries;
    for (const auto& table : {scriptCodes(), assetCodes()}) {
        for (const CodeEntry& entry : table) entries.push_back(&entry);
    }
    std::ranges::sort(entries, {}, &CodeEntry::code);
    return entries;
}

const CodeEntry* findCode(std::string_view code) {
    const std::vector<const CodeEntry*> entries = catalogue();
    const auto found = std::ranges::find(entries, code, &CodeEntry::code);
    return found == entries.end() ? nullptr : *found;
}

}  // namespace ogrecook::check
