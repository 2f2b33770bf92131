#include "formats/script/object.h"

#include <algorithm>

#include "formats/base/text.h"
#include "formats/script/grammar.h"

namespace ogrecook::script {

float Property::real(size_t index, float fallback) const {
    if (index >= size()) return fallback;
    constexpr double kLargest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(leadingReal(word(index)).value, -kLargest, kLargest));
}

uint32_t Property::integer(size_t index, uint32_t fallback) const {
    if (index >= size()) return fallback;
    constexpr double kLargest = std::numeric_limits<uint32_t>::max();
    return static_cast<uint32_t>(std::clamp(leadingInteger(word(index)).value, 0.0, kLargest));
}

bool Property::flag(size_t index) const { return parseFlag(word(index)).value_or(false); }

Vec3 Property::vector(size_t first) const { return {real(first), real(first + 1), real(first + 2)}; }

Vec4 Property::colour(size_t first) const { return {vector(first), real(first + 3, 1)}; }

std::string Property::text() const {
    std::string joined;
    for (const Word& value : values) {
        if (&value != values.data()) joined += ' ';
        for (size_t i = 0; i < value.text.size(); ++i) {
            if (!value.quoted || !value.text.substr(i).starts_with("\\\"")) joined += value.text[i];
        }
    }
    return joined;
}

const Property* Object::find(std::string_view wanted) const {
    const auto found = std::ranges::find(properties.rbegin(), properties.rend(), wanted, &Property::keyword);
    return found == properties.rend() ? nullptr : &*found;
}

std::string_view Object::compiledName() const {
    if (style != HeaderStyle::Current || origin->words.size() < 3) return name;
    const auto first = std::ranges::find(origin->words, name.data(), [](const Word& word) { return word.text.data(); });
    return first == origin->words.end() ? name : first->text;
}

const Word& Object::writtenKeyword() const {
    const Words words = origin->words;
    const bool prefixed = words.size() > 1 && (words[0].text == "abstract" || words[0].text == "template");
    return words[prefixed ? 1 : 0];
}

Span Object::nameSpan() const { return name.empty() ? origin->start() : origin->spanOf({name}); }

const BlockRule* Object::typedRule() const {
    const BlockRule* variant = rule && rule->typed ? rule->findVariant(type()) : nullptr;
    return variant ? variant : rule;
}

bool Object::encloses(Span span) const {
    return span.source == origin->source && span.text.data() >= origin->start().text.data() &&
           (!origin->close || span.text.data() <= origin->close);
}

void noteHeir(Finding& finding, const Object& heir) {
    if (finding.related || heir.encloses(finding.at)) return;
    finding.related = heir.nameSpan();
    finding.relatedMessage = fmt::format("inherited by {} '{}'", heir.keyword, heir.name);
}

}  // namespace ogrecook::script
