#include "formats/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace ogrecook {
namespace {

constexpr size_t kLongestMisspeltWord = 256;
constexpr size_t kMostEdits = 3;

// Insertions, deletions, substitutions and swaps of neighbours, ignoring letter case; or `bound`, if it takes as many.
size_t editDistance(std::string_view a, std::string_view b, size_t bound) {
    if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) >= bound) return bound;
    uint16_t rows[3][kLongestMisspeltWord + kMostEdits + 1];
    uint16_t* twoBack = rows[0];
    uint16_t* previous = rows[1];
    uint16_t* row = rows[2];
    std::iota(row, row + b.size() + 1, 0);
    const auto same = [&](size_t i, size_t j) { return toLower(a[i - 1]) == toLower(b[j - 1]); };
    for (size_t i = 1; i <= a.size(); ++i) {
        std::swap(twoBack, previous);
        std::swap(previous, row);
        uint16_t least = row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min<int>(row[j], twoBack[j - 2] + 1);
            least = std::min(least, row[j]);
        }
        if (least >= bound) return bound;
    }
    return row[b.size()];
}

}  // namespace

std::string toLower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = toLower(c);
    return lower;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return toLower(x) == toLower(y); });
}

bool startsWithIgnoringCase(std::string_view text, std::string_view prefix) {
    return equalsIgnoringCase(text.substr(0, prefix.size()), prefix);
}

bool endsWithIgnoringCase(std::string_view text, std::string_view suffix) {
    return text.size() >= suffix.size() && equalsIgnoringCase(text.substr(text.size() - suffix.size()), suffix);
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
    return text;
}

std::string_view withoutByteOrderMark(std::string_view text) {
    constexpr std::string_view kMark = "\xEF\xBB\xBF";
    return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> splitWords(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
        words.emplace_back(text.begin(), std::find_if(text.begin(), text.end(), isSpace));
    }
    return words;
}

template <class T>
std::optional<T> parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    T value{};
    const char* end = text.data() + text.size();
    const auto [stop, failure] = std::from_chars(text.data(), end, value);
    if (stop != end) return std::nullopt;
    if (failure == std::errc()) return value;
    if constexpr (std::is_same_v<T, float>) {
        // Exporters that work in doubles write zero as 1e-60.
        const std::optional<double> wide = parseNumber<double>(text);
        if (wide && std::abs(*wide) < 1) return static_cast<float>(*wide);
    }
    return std::nullopt;
}

template std::optional<double> parseNumber(std::string_view);
template std::optional<float> parseNumber(std::string_view);
template std::optional<int> parseNumber(std::string_view);
template std::optional<uint16_t> parseNumber(std::string_view);
template std::optional<uint32_t> parseNumber(std::string_view);
template std::optional<int64_t> parseNumber(std::string_view);
template std::optional<uint64_t> parseNumber(std::string_view);

std::optional<bool> parseFlag(std::string_view word) {
    const std::string lower = toLower(word);
    if (lower == "true" || lower == "yes" || lower == "on" || lower == "1") return true;
    if (lower == "false" || lower == "no" || lower == "off" || lower == "0") return false;
    return std::nullopt;
}

std::optional<std::string_view> closestMatch(std::string_view word, std::span<const std::string_view> candidates) {
    if (word.size() > kLongestMisspeltWord) return std::nullopt;
    size_t bound = std::clamp<size_t>((word.size() + 1) / 3, 1, kMostEdits) + 1;
    std::optional<std::string_view> best;
    for (const std::string_view candidate : candidates) {
        const size_t distance = editDistance(word, candidate, bound);
        if (distance < bound) {
            bound = distance;
            best = candidate;
        }
    }
    return best;
}

std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates) {
    const auto match = closestMatch(word, candidates);
    return match ? fmt::format("did you mean '{}'?", *match) : "";
}

std::string counted(uint64_t count, std::string_view singular, std::string_view plural) {
    if (count == 1) return fmt::format("1 {}", singular);
    return plural.empty() ? fmt::format("{} {}s", count, singular) : fmt::format("{} {}", count, plural);
}

size_t utf8SequenceLength(std::string_view text) {
    if (text.empty()) return 0;
    const auto lead = static_cast<uint8_t>(text[0]);
    if (lead < 0x80) return 1;
    const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
    uint32_t point = lead & (0x7FU >> length);
    for (const char c : text.substr(1, length - 1)) {
        if ((c & 0xC0) != 0x80) return 0;
        point = point << 6 | (c & 0x3F);
    }
    const bool overlong = (length == 3 && point < 0x800) || (length == 4 && point < 0x10000);
    const bool notCharacter = (point >= 0xD800 && point <= 0xDFFF) || point == 0xFFFE || point == 0xFFFF;
    return overlong || notCharacter || point > 0x10FFFF ? 0 : length;
}

bool isPlainAscii(std::string_view text) {
    // With no early exit, the compiler does sixteen bytes at a time.
    uint8_t odd = 0;
    for (const char c : text) odd |= static_cast<uint8_t>(static_cast<uint8_t>(c - ' ') > '~' - ' ' && c != '\t');
    return odd == 0;
}

std::string printable(std::string_view text) {
    if (isPlainAscii(text)) return std::string(text);
    std::string result;
    while (!text.empty()) {
        const size_t length = utf8SequenceLength(text);
        const bool control = length == 1 && (text[0] < ' ' || text[0] == '\x7F') && text[0] != '\t' && text[0] != '\n';
        result += length == 0 || control ? "\xEF\xBF\xBD" : text.substr(0, length);
        text.remove_prefix(std::max<size_t>(length, 1));
    }
    return result;
}

std::string escapeMarkup(std::string_view text) {
    std::string result;
    for (const char c : printable(text)) {
        switch (c) {
            case '&': result += "&amp;"; break;
            case '<': result += "&lt;"; break;
            case '>': result += "&gt;"; break;
            case '"': result += "&quot;"; break;
            case '\'': result += "&#39;"; break;
            case '\t': result += "&#9;"; break;
            case '\n': result += "&#10;"; break;
            default: result += c;
        }
    }
    return result;
}

}  // namespace ogrecook
