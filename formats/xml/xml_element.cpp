#include <tinyxml2.h>

#include <algorithm>
#include <cmath>

#include "formats/base/text.h"
#include "formats/xml/xml_part.h"
#include "formats/xml/xml_reader.h"

namespace ogrecook {
namespace {

// Names are a letter or two long, too short for strlen and memcmp to pay.
bool isNamed(const char* actual, std::string_view name) {
    for (const char c : name) {
        if (*actual++ != c) return false;
    }
    return *actual == '\0';
}

const char* valueOf(const tinyxml2::XMLElement& element, std::string_view name) {
    for (const tinyxml2::XMLAttribute* each = element.FirstAttribute(); each != nullptr; each = each->Next()) {
        if (isNamed(each->Name(), name)) return each->Value();
    }
    return nullptr;
}

}  // namespace

std::string_view XmlElement::name() const { return element_->Name(); }

Place XmlElement::place() const { return part_->placeOfLine(element_->GetLineNum()); }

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

std::optional<std::string_view> XmlElement::find(std::string_view attribute) const {
    const char* value = valueOf(*element_, attribute);
    return value != nullptr ? std::optional<std::string_view>(value) : std::nullopt;
}

std::string_view XmlElement::text(std::string_view attribute) const {
    const char* value = valueOf(*element_, attribute);
    if (value == nullptr) fail("xml/missing-attribute", fmt::format("<{}> lacks the attribute {}", name(), attribute));
    return value;
}

std::string_view XmlElement::text(std::string_view attribute, std::string_view fallback) const {
    return find(attribute).value_or(fallback);
}

float XmlElement::real(std::string_view attribute) const {
    const std::optional<float> number = parseNumber<float>(trim(text(attribute)));
    if (!number || !std::isfinite(*number)) failValue(attribute, "a number");
    return *number;
}

float XmlElement::real(std::string_view attribute, float fallback) const {
    return find(attribute) ? real(attribute) : fallback;
}

uint32_t XmlElement::whole(std::string_view attribute, uint32_t largest) const {
    const std::optional<uint32_t> number = parseNumber<uint32_t>(trim(text(attribute)));
    if (!number || *number > largest) failValue(attribute, fmt::format("a whole number from 0 to {}", largest));
    return *number;
}

bool XmlElement::flag(std::string_view attribute, bool fallback) const {
    const std::string word = toLower(trim(text(attribute, "")));
    if (word.empty()) return fallback;
    if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
    if (word == "false" || word == "no" || word == "off" || word == "0") return false;
    failValue(attribute, "true or false");
}

XmlElement XmlElement::firstChild() const { return {element_->FirstChildElement(), part_}; }

XmlElement XmlElement::nextSibling() const { return {element_->NextSiblingElement(), part_}; }

XmlElement XmlElement::child(std::string_view name) const {
    for (const XmlElement each : *this) {
        if (each.is(name)) return each;
    }
    return {};
}

bool XmlElement::is(std::string_view name) const { return isNamed(element_->Name(), name); }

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
