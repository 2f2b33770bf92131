#include "converters/check/line_rules.h"

#include <algorithm>
#include <cmath>

#include "converters/check/edits.h"
#include "converters/check/unknown_words.h"
#include "converters/check/wording.h"
#include "formats/base/text.h"

namespace ogrecook::check {

using script::BlockRule;
using script::Form;
using script::Object;
using script::Property;
using script::Reading;
using script::Slot;
using script::Word;
using script::Words;

struct LineChecker::Line {
    const Context& context;
    const Object& object;
    const BlockRule& block;
    Property property;

    Span spanOf(const Word& word) const { return property.origin->spanOf(word); }
    bool foldsCase() const { return context.readByLine; }
    // Whether the engine refuses a bad value, where it might read it as something else.
    Severity gravity(const Form& form) const {
        return block.lenient && !form.strict ? Severity::Warning : Severity::Error;
    }

    void checkGlyphNumber(const Word& word) const;
    void checkNumbers(const Reading& reading) const;
    void checkRange(const Slot& slot, const Word& word, double value) const;
    void checkVersions(const Reading& reading) const;
    void noteReferences(const Reading& reading) const;
};

namespace {

script::LeadingNumber numberIn(const Slot& slot, std::string_view word) {
    return slot.kind == Slot::Kind::Real ? script::leadingReal(word) : script::leadingInteger(word);
}

bool isOctal(const Slot& slot, std::string_view word) {
    return slot.kind == Slot::Kind::Unsigned && word.size() > 1 && word[0] == '0' && isDigit(word[1]) &&
           parseNumber<double>(word) != script::leadingInteger(word).value;
}

std::string rangeText(const Slot& slot) {
    const bool unbounded = slot.most >= std::numeric_limits<uint32_t>::max();
    return unbounded ? fmt::format("at least {}", slot.least) : fmt::format("from {} to {}", slot.least, slot.most);
}

// All of them, or where that is more than anyone reads, the one that came nearest.
std::string acceptedForms(std::string_view keyword, std::span<const Form* const> forms, const Form& nearest,
                          const Context& context) {
    constexpr size_t kMostListedForms = 4;
    std::vector<std::string> texts;
    for (const Form* form : forms) {
        if (!form->lifetime.worksIn(context.version) || (forms.size() > kMostListedForms && form != &nearest)) continue;
        texts.push_back(fmt::format("'{} {}'", keyword, readablePattern(form->pattern.text, context.grammar)));
    }
    return listOf(texts);
}

}  // namespace

void LineChecker::Line::checkGlyphNumber(const Word& word) const {
    const std::string_view digits = word.text.substr(1);
    const auto meant = parseNumber<uint32_t>(digits);
    if (context.readByLine || !meant || *meant == script::leadingInteger(digits).value) return;
    Finding& finding = context.add(Severity::Warning, "script/misread-number", spanOf(word),
                                   fmt::format("'{}' starts with a zero, so the engine reads it as octal", digits),
                                   fmt::format("write 'u{}'", *meant));
    if (property.origin->holds(word)) finding.fix = {{digits, std::to_string(*meant)}};
}

// One finding a line: whoever wrote one comma wrote them all.
void LineChecker::Line::checkNumbers(const Reading& reading) const {
    Finding* finding = nullptr;
    bool mendable = true;
    for (size_t i = 0; i < reading.slots.size(); ++i) {
        const Slot& slot = *reading.slots[i];
        const Word& word = reading.values[i];
        if (slot.kind == Slot::Kind::Character) checkGlyphNumber(word);
        if (!slot.isNumber()) continue;
        const auto [value, rest] = numberIn(slot, word.text);
        const bool zeroFraction = rest.starts_with('.') && rest.find_first_not_of('0', 1) == std::string_view::npos;
        if ((rest.empty() || zeroFraction) && !isOctal(slot, word.text)) {
            if (!finding) checkRange(slot, word, value);
            continue;
        }
        if (!finding) {
            finding =
                &context.add(Severity::Warning, "script/misread-number", spanOf(word),
                             fmt::format("'{}' is not {}: the engine reads it as {}", word.text,
                                         slot.kind == Slot::Kind::Real ? "a number" : "a plain whole number", value));
            if (rest.size() > 1 && rest[0] == ',') {
                finding->hint = "write decimals with a point, and spaces between numbers";
            }
        }
        mendable &=
            !rest.empty() && rest.find_first_not_of("fF,") == std::string_view::npos && property.origin->holds(word);
        finding->fix.push_back({rest, ""});
    }
    if (finding && !mendable) finding->fix.clear();
}

void LineChecker::Line::checkRange(const Slot& slot, const Word& word, double value) const {
    const bool fitsFloat = std::abs(value) <= std::numeric_limits<float>::max();
    if (value >= slot.least && value <= slot.most && fitsFloat) return;
    context.add(
        Severity::Warning, "script/out-of-range", spanOf(word),
        fitsFloat && (value < slot.least || slot.most < std::numeric_limits<uint32_t>::max())
            ? fmt::format("{} is out of range for '{}': it must be {}", word.text, property.keyword, rangeText(slot))
            : fmt::format("{} is too large for '{}'", word.text, property.keyword));
}

void LineChecker::Line::checkVersions(const Reading& reading) const {
    const script::Lifetime& lifetime = reading.form->lifetime;
    const script::Statement& origin = *property.origin;
    if (lifetime.standingIn(context.version) != script::Standing::Current) {
        const script::KeywordRule* rule = block.findKeyword(property.keyword);
        const bool wholeKeyword = !rule || std::ranges::none_of(rule->forms, [&](const Form* form) {
            return form->lifetime.standingIn(context.version) == script::Standing::Current;
        });
        Finding* finding = context.judgeLifetime(
            lifetime, origin.start(), fmt::format("{}'{}'", wholeKeyword ? "" : "this form of ", property.keyword));
        if (context.version >= lifetime.since) offerSuccessor(*finding, property, lifetime);
        if (property.keyword == "texture_alias" && !property.inherited && context.version >= lifetime.since) {
            finding->fix = {removal(*origin.source, writtenText(origin.words))};
            context.report.aliasLines.emplace_back(property.word(), context.report.findings.size() - 1);
        }
        return;
    }
    for (size_t i = 0; i < reading.slots.size(); ++i) {
        const script::Lifetime* own = reading.slots[i]->lifetime;
        if (!own || own->standingIn(context.version) == script::Standing::Current) continue;
        const Word& word = reading.values[i];
        Finding* finding = context.judgeLifetime(*own, spanOf(word), fmt::format("'{}'", word.text));
        if (own->becomes && context.version >= own->since) {
            finding->hint = fmt::format("write '{}'", *own->becomes);
            if (origin.holds(word)) finding->fix = {{word.text, std::string(*own->becomes)}};
        }
        return;
    }
}

void LineChecker::Line::noteReferences(const Reading& reading) const {
    // Textures depend on the whole unit, and have rules of their own.
    if (object.keyword == "texture_unit" && property.keyword.ends_with("texture")) return;
    for (size_t i = 0; i < reading.slots.size(); ++i) {
        if (reading.slots[i]->kind != Slot::Kind::Reference) continue;
        const Word& word = reading.values[i];
        if (Reference* reference = context.refer(reading.slots[i]->text, word.text, spanOf(word))) {
            reference->late = reading.form->late;
            reference->optional = reading.form->optional;
        }
    }
    if (reading.values.size() < property.size() && !context.readByLine && object.keyword != "overlay_element") {
        reportUnquotedName(context, spanOf(reading.values[0]), context.report.unquotedReferences);
    }
}

void LineChecker::reportMisfit(const Line& line, std::span<const Form* const> forms, const Reading& reading) {
    const Context& context = line.context;
    const std::string_view keyword = line.property.keyword;
    const bool forgiven = reading.form->forgiving && !reading.slots.empty();
    const Severity gravity = forgiven ? Severity::Warning : line.gravity(*reading.form);
    if (reading.outcome == Reading::Outcome::TooFew) {
        const bool commas = line.property.text().find(',') != std::string::npos;
        context.add(reading.values.empty() ? Severity::Error : gravity, "script/too-few-values",
                    line.property.origin->start(),
                    fmt::format("too few values: write {}", acceptedForms(keyword, forms, *reading.form, context)),
                    commas ? "values are separated by spaces, not commas" : "");
        return;
    }
    const Word& word = reading.values[reading.at];
    if (reading.outcome == Reading::Outcome::Surplus) {
        context.add(reading.form->surplusIgnored ? Severity::Warning : gravity, "script/too-many-values",
                    line.spanOf(word),
                    fmt::format("too many values: write {}", acceptedForms(keyword, forms, *reading.form, context)),
                    word.text.starts_with('#') ? "a comment starts with '//'" : "");
        return;
    }
    const std::vector<std::string_view> choices = choicesOf(reading.expected);
    const auto sameLetters =
        std::ranges::find_if(choices, [&](std::string_view choice) { return equalsIgnoringCase(choice, word.text); });
    if (sameLetters != choices.end()) {
        return reportLetterCase(context, gravity, *line.property.origin, word, *sameLetters);
    }
    context.add(
        gravity, "script/bad-value", line.spanOf(word),
        fmt::format("'{}' cannot take '{}' here: expected {}", keyword, word.text, describeSlots(reading.expected)),
        suggestionFor(word.text, choices));
}

// Returns the form that the line has, or null if the engine would not take it.
const Form* LineChecker::checkValues(Line line, std::span<const Form* const> forms) {
    const Context& context = line.context;
    std::vector<Word> withoutSemicolon;
    const Words values = line.property.values;
    if (!values.empty() && !values.back().quoted && values.back().text.ends_with(';') &&
        line.property.keyword != "caption" && line.property.keyword != "preprocessor_defines") {
        const std::string_view last = values.back().text;
        const bool followsNumber = last.size() > 1 && script::leadingReal(last).rest.size() < last.size();
        Finding& finding =
            context.add(followsNumber ? Severity::Warning : line.gravity(*forms.front()), "syntax/semicolon",
                        line.spanOf({last.substr(last.size() - 1)}),
                        "the engine takes this semicolon for part of the value", "lines end without one");
        if (line.property.origin->holds(values.back())) finding.fix = {{last.substr(last.size() - 1), ""}};
        withoutSemicolon.assign(values.begin(), values.end());
        withoutSemicolon.back().text.remove_suffix(1);
        if (last.size() == 1) withoutSemicolon.pop_back();
        line.property.values = withoutSemicolon;
    }

    const Reading& reading = reader_.read(forms, line.property.values, line.block, context.version, line.foldsCase());
    if (reading.outcome != Reading::Outcome::Fits && reading.outcome != Reading::Outcome::OtherVersion) {
        reportMisfit(line, forms, reading);
        return nullptr;
    }
    line.checkVersions(reading);
    line.checkNumbers(reading);
    line.noteReferences(reading);
    return reading.form;
}

void LineChecker::checkLines(const Object& object, const Context& context) {
    const BlockRule& block = *object.typedRule();
    if (block.open) return;
    const Context concrete = context.madeConcrete();
    settings_.clear();
    for (const Property& property : object.properties) {
        if (property.copied) continue;
        // The engine refuses a word with no value while parsing, so even in an abstract block.
        const Context& lineContext = property.origin->words.size() == 1 ? concrete : context;
        const script::KeywordRule* rule = block.findKeyword(property.keyword);
        if (!rule) rule = explainUnknownLine(lineContext, object, property);
        if (!rule) continue;
        Line line{lineContext, object, block, property};
        line.property.keyword = rule->keyword;
        const Form* form = checkValues(line, rule->forms);
        if (form && !form->repeats && !property.inherited) {
            settings_.push_back({rule, form->keyed ? property.word() : std::string_view(), property.origin});
        }
    }
    reportRepeats(context);
}

void LineChecker::checkHeader(const Object& object, const Form& form, Words values, const Context& context) {
    BlockRule strictBlock;
    const std::array forms{&form};
    checkValues({context, object, strictBlock, {object.keyword, values, object.origin}}, forms);
}

void LineChecker::reportRepeats(const Context& context) {
    std::ranges::sort(settings_, {}, [](const Setting& each) { return std::tie(each.rule, each.key, each.origin); });
    for (size_t i = 1; i < settings_.size(); ++i) {
        const Setting& earlier = settings_[i - 1];
        const Setting& later = settings_[i];
        if (earlier.rule != later.rule || earlier.key != later.key) continue;
        Finding& finding = context.add(Severity::Warning, "script/set-twice", later.origin->start(),
                                       fmt::format("'{}{}{}' is set twice in this block", later.rule->keyword,
                                                   later.key.empty() ? "" : " ", later.key));
        finding.related = earlier.origin->start();
        finding.relatedMessage = "first set here";
    }
}

}  // namespace ogrecook::check
