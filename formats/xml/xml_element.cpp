#include <algorithm>
#include <charconv>
#include <cmath>

#include "formats/base/text.h"
#include "formats/xml/xml_reader.h"

namespace ogrecook {
namespace {

// The usual case, inlined: a large file has ten million numbers.
template <class T>
bool isBareNumber(std::string_view text, T& number) {
    const auto [stop, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    return failure == std::errc() && stop == text.data() + text.size();
}

}  // namespace

Place XmlElement::place() const { return origin_->placeOfLine(node_->line); }

void XmlElement::fail(std::string_view code, std::string message, std::string hint) const {
    ogrecook::fail(code, place(), std::move(message), std::move(hint));
}

void XmlElement::failUnknown(std::initializer_list<std::string_view> expected) const {
    std::string hint = didYouMean(name(), expected);
    if (hint.empty()) hint = fmt::format("expected <{}>", join(expected, ">, <"));
    fail("xml/unknown-element", fmt::format("<{}> does not belong here", name()), hint);
}

void XmlElement::failValue(std::string_view attribute, std::string_view expected) const {
    constexpr size_t kLongestShown = 60;
    fail("xml/bad-value", fmt::format("{}=\"{}\" in <{}> is not {}", attribute,
                                      text(attribute).substr(0, kLongestShown), name(), expected));
}

void XmlElement::failMissing(std::string_view attribute) const {
    fail("xml/missing-attribute", fmt::format("<{}> lacks the attribute {}", name(), attribute));
}

std::string_view XmlElement::text(std::string_view attribute, std::string_view fallback) const {
    return find(attribute).value_or(fallback);
}

float XmlElement::real(std::string_view attribute) const {
    const std::string_view value = text(attribute);
    if (float bare = 0; isBareNumber(value, bare) && std::isfinite(bare)) return bare;
    const std::optional<float> number = parseNumber<float>(trim(value));
    if (!number || !std::isfinite(*number)) failValue(attribute, "a number");
    return *number;
}

float XmlElement::real(std::string_view attribute, float fallback) const {
    return find(attribute) ? real(attribute) : fallback;
}

uint32_t XmlElement::whole(std::string_view attribute, uint32_t largest) const {
    const std::string_view value = text(attribute);
    if (uint32_t bare = 0; isBareNumber(value, bare) && bare <= largest) return bare;
    const std::optional<uint32_t> number = parseNumber<uint32_t>(trim(value));
    if (!number || *number > largest) failValue(attribute, fmt::format("a whole number from 0 to {}", largest));
    return *number;
}

bool XmlElement::flag(std::string_view attribute, bool fallback) const {
    const std::string_view word = trim(text(attribute, ""));
    if (word.empty()) return fallback;
    if (const std::optional<bool> flag = parseFlag(word)) return *flag;
    failValue(attribute, "true or false");
}

XmlElement XmlElement::child(std::string_view name) const {
    for (const XmlElement each : *this) {
        if (each.is(name)) return each;
    }
    return {};
}

XmlElement XmlElement::requiredChild(std::string_view childName) const {
    const XmlElement found = child(childName);
    if (!found) fail("xml/missing-element", fmt::format("<{}> lacks a <{}>", name(), childName));
    return found;
}

void XmlElement::allowSingleChildren(std::initializer_list<std::string_view> names) const {
    allowChildren(names);
    for (const XmlElement each : *this) {
        if (child(each.name()) == each) continue;
        each.fail("xml/repeated-element", fmt::format("<{}> has a second <{}>", name(), each.name()));
    }
}

void XmlElement::allowChildren(std::initializer_list<std::string_view> names) const {
    for (const XmlElement each : *this) {
        if (std::find(names.begin(), names.end(), each.name()) == names.end()) each.failUnknown(names);
    }
}

}  // namespace ogrecook
