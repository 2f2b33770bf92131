#include "formats/script/reading.h"

#include <algorithm>

#include "formats/base/text.h"

namespace ogrecook::script {
namespace {

// Particle systems, overlays and fonts get the rest of the line as one text, so a name there may hold spaces.
bool takesWholeLine(const Form& form, const BlockRule& block, Words values) {
    const std::vector<Slot>& slots = form.pattern.slots;
    if (!block.lenient || form.strict || slots.size() != 1 || slots[0].kind != Slot::Kind::Reference ||
        !slots[0].next.empty()) {
        return false;
    }
    // Words that come from a variable lie elsewhere in memory.
    const auto apart = [](const Word& word, const Word& next) {
        const char* end = endOf(word.text).data();
        return word.quoted || next.quoted || next.text.data() != end + 1;
    };
    return std::ranges::adjacent_find(values, apart) == values.end();
}

}  // namespace

const Reading& ValueReader::read(std::span<const Form* const> forms, Words values, const BlockRule& block,
                                 EngineVersion version, bool foldCase) {
    reading_.values = values;
    if (values.size() > 1 && takesWholeLine(*forms.front(), block, values)) {
        joined_ = {writtenText(values)};
        reading_.values = {&joined_, 1};
    }
    if (fitsAny(forms, version, foldCase)) {
        reading_.outcome = Reading::Outcome::Fits;
    } else if (fitsAny(forms, std::nullopt, foldCase)) {
        reading_.outcome = Reading::Outcome::OtherVersion;
    } else {
        explainMisfit(forms, version, foldCase);
    }
    return reading_;
}

bool ValueReader::fitsAny(std::span<const Form* const> forms, std::optional<EngineVersion> version, bool foldCase) {
    for (const Form* form : forms) {
        if (version && !form->lifetime.worksIn(*version)) continue;
        const Match& match = matcher_.match(form->pattern, reading_.values, version, foldCase);
        if (!match.fits(reading_.values)) continue;
        reading_.form = form;
        reading_.slots = match.slots;
        return true;
    }
    return false;
}

void ValueReader::explainMisfit(std::span<const Form* const> forms, EngineVersion version, bool foldCase) {
    reading_ = {Reading::Outcome::OtherVersion, forms.front(), reading_.values};
    bool complete = false;
    bool tried = false;
    for (const Form* form : forms) {
        if (!form->lifetime.worksIn(version)) continue;
        const Match& match = matcher_.match(form->pattern, reading_.values, version, foldCase);
        if (tried && match.reached < reading_.at) continue;
        if (!tried || match.reached > reading_.at) {
            reading_ = {Reading::Outcome::BadValue, form, reading_.values, match.slots, match.reached};
            complete = false;
        }
        tried = true;
        if (!complete && match.hasCompleteStart && match.slots.size() == match.reached) {
            complete = true;
            reading_.form = form;
            reading_.slots = match.slots;
        }
        reading_.expected.insert(reading_.expected.end(), match.expected.begin(), match.expected.end());
    }
    if (!tried) return;
    if (reading_.at == reading_.values.size()) {
        reading_.outcome = Reading::Outcome::TooFew;
    } else if (complete && reading_.expected.empty()) {
        reading_.outcome = Reading::Outcome::Surplus;
    }
}

std::vector<Word> successorWords(std::string_view successor, Words values) {
    std::vector<Word> words;
    for (const std::string_view word : splitWords(successor)) {
        if (word == "$*") {
            words.insert(words.end(), values.begin(), values.end());
        } else if (word.size() == 2 && word[0] == '$' && isDigit(word[1])) {
            const size_t index = word[1] - '1';
            if (index < values.size()) words.push_back(values[index]);
        } else {
            words.push_back({word});
        }
    }
    return words;
}

std::string_view textureAliasOf(const Object& unit) {
    const Property* alias = unit.find("texture_alias");
    return alias ? alias->word() : unit.name;
}

const Word* aliasedTexture(const Object& material, const Object& unit) {
    // The engine keeps the first setting of an alias, even where that is the parent's.
    for (const Property& line : material.properties) {
        if (line.keyword == "set_texture_alias" && line.size() == 2 && line.word(0) == textureAliasOf(unit)) {
            return &line.values[1];
        }
    }
    return nullptr;
}

}  // namespace ogrecook::script
