#pragma once

// ASCII-only helpers that no locale can change.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ogrecook {

constexpr char toLower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }

std::string toLower(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);
bool startsWithIgnoringCase(std::string_view text, std::string_view prefix);
bool endsWithIgnoringCase(std::string_view text, std::string_view suffix);
std::string_view trim(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);

// Keeps empty parts.
std::vector<std::string_view> split(std::string_view text, char separator);
// Splits at runs of white space.
std::vector<std::string_view> splitWords(std::string_view text);

template <class Range>
std::string join(const Range& parts, std::string_view separator) {
    std::string joined;
    std::string_view before;
    for (const auto& part : parts) {
        joined.append(before).append(part);
        before = separator;
    }
    return joined;
}

// The whole text as a number, or nothing: "1,5", "0.5f" and "" are not numbers. A leading plus sign is allowed.
// Reals may be "nan" or "inf". For float, double, int, uint16_t, uint32_t, int64_t and uint64_t.
template <class T>
std::optional<T> parseNumber(std::string_view text);

// true, yes, on or 1, and false, no, off or 0, in any letter case.
std::optional<bool> parseFlag(std::string_view word);

// The candidate that `word` is most likely a misspelling of, if any is near enough.
std::optional<std::string_view> closestMatch(std::string_view word, std::span<const std::string_view> candidates);
// "did you mean 'x'?", or empty.
std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates);

// "1 vertex", "2 vertices". The plural defaults to the singular with an s.
std::string counted(uint64_t count, std::string_view singular, std::string_view plural = {});

// The length of the well-formed UTF-8 sequence that starts the text, or 0.
size_t utf8SequenceLength(std::string_view text);
// Whether there are only tabs and the characters from space to tilde.
bool isPlainAscii(std::string_view text);
// Replaces bytes that are not UTF-8, and control characters other than tab and newline, with U+FFFD.
std::string printable(std::string_view text);
// Makes any bytes safe as the text or attribute value of an XML or HTML document.
std::string escapeMarkup(std::string_view text);

}  // namespace ogrecook
