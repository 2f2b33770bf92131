#include "formats/script/writing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/base/text.h"

namespace ogrecook::script {

bool needsQuotes(std::string_view name) {
    const auto has = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
    return name.empty() || name.find_first_of(" \t{}:") != std::string_view::npos || name.starts_with('$') ||
           name.starts_with('"') || has("//") || has("/*");
}

std::string writeWord(std::string_view name) {
    std::string word(name);
    std::ranges::replace_if(
        word, [](char c) { return c == '\r' || c == '\n' || c == '\0'; }, ' ');
    if (!needsQuotes(word)) return word;
    std::ranges::replace(word, '"', '\'');
    while (word.ends_with('\\')) word.pop_back();  // it would escape the closing mark
    return '"' + word + '"';
}

std::string writeNumber(float value) {
    return fmt::format("{}", std::isfinite(value) ? std::round(value * 1e4) / 1e4 : 0);
}

std::string writeBlock(std::string_view header, std::string_view body) {
    std::string text = fmt::format("{}\n{{\n", header);
    if (body.ends_with('\n')) body.remove_suffix(1);
    for (const std::string_view line : split(body, '\n')) text += line.empty() ? "\n" : fmt::format("    {}\n", line);
    return text + "}\n";
}

}  // namespace ogrecook::script
