#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

namespace ogrecook {

// What a word of a script stands for. The script library has checked the words, so the first meaning serves for
// one that is not listed.
template <class T>
T meaningOf(std::string_view word, std::initializer_list<std::pair<std::string_view, T>> meanings) {
    const auto found = std::ranges::find(meanings, word, &std::pair<std::string_view, T>::first);
    return (found == meanings.end() ? meanings.begin() : found)->second;
}

}  // namespace ogrecook
