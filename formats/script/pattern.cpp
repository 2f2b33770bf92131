#include "formats/script/pattern.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "formats/base/text.h"

namespace ogrecook::script {
namespace {

constexpr size_t kMaxSlots = 4096;
constexpr size_t kMaxPatternDepth = 32;
constexpr size_t kNoStep = std::numeric_limits<size_t>::max();

uint64_t filterBit(std::string_view word) {
    if (word.empty()) return 0;
    return uint64_t{1} << (word.size() * 7 + toLower(word.front()) * 3 + toLower(word.back())) % 64;
}

// Calls `visit` on each part between bars until it returns true.
template <class Visit>
void forEachChoice(std::string_view choices, Visit visit) {
    for (size_t start = 0; start <= choices.size();) {
        const size_t end = std::min(choices.find('|', start), choices.size());
        if (visit(choices.substr(start, end - start))) return;
        start = end + 1;
    }
}

bool startsLikeNumber(std::string_view word, bool fraction) {
    if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
    if (fraction && word.starts_with('.')) word.remove_prefix(1);
    return !word.empty() && isDigit(word.front());
}

bool isWholeNumber(std::string_view word) { return startsLikeNumber(word, false) && leadingInteger(word).rest.empty(); }

bool isCodeRange(std::string_view word) {
    const size_t dash = word.find('-');
    return dash != std::string_view::npos && isWholeNumber(word.substr(0, dash)) &&
           isWholeNumber(word.substr(dash + 1));
}

// The slots by which a part of a pattern is entered and left.
struct Fragment {
    std::vector<uint16_t> first;
    std::vector<uint16_t> last;
    bool mayBeEmpty = true;
};

void appendSlots(std::vector<uint16_t>& target, const std::vector<uint16_t>& more) {
    target.insert(target.end(), more.begin(), more.end());
}

void addAlternative(Fragment& either, const Fragment& other) {
    appendSlots(either.first, other.first);
    appendSlots(either.last, other.last);
    either.mayBeEmpty |= other.mayBeEmpty;
}

class PatternCompiler {
public:
    PatternCompiler(Span whole, const TypeLookup& findType) : whole_(whole), findType_(findType) {}

    Pattern compile(bool anyCase) {
        Fragment all = readAll({whole_.text, anyCase});
        for (const uint16_t index : all.last) slots_[index].mayEnd = true;
        return {whole_.text, std::move(slots_), std::move(all.first), all.mayBeEmpty};
    }

private:
    // The text that is left of a pattern, or of a type's form inside it.
    struct Cursor {
        std::string_view rest;
        bool anyCase = false;
        const Lifetime* lifetime = nullptr;

        bool take(std::string_view token) {
            rest = trim(rest);
            const bool found = rest.starts_with(token);
            if (found) rest.remove_prefix(token.size());
            return found;
        }
    };

    [[noreturn]] void refuse(const std::string& problem) const { fail("grammar/invalid", whole_.place(), problem); }

    Fragment readAll(Cursor cursor) {
        Fragment all = readAlternatives(cursor);
        if (!cursor.rest.empty()) refuse(fmt::format("the pattern has a stray '{}'", cursor.rest.front()));
        return all;
    }

    Fragment readAlternatives(Cursor& cursor) {
        if (++depth_ > kMaxPatternDepth) refuse("the pattern is nested too deeply, or a type contains itself");
        Fragment either = readSequence(cursor);
        while (cursor.take("|")) addAlternative(either, readSequence(cursor));
        --depth_;
        return either;
    }

    Fragment readSequence(Cursor& cursor) {
        Fragment sequence;
        while (cursor.rest = trim(cursor.rest),
               !cursor.rest.empty() && std::string_view("|])").find(cursor.rest.front()) == std::string_view::npos) {
            Fragment item = readItem(cursor);
            if (cursor.take("...")) link(item, item);
            link(sequence, item);
            if (sequence.mayBeEmpty) appendSlots(sequence.first, item.first);
            if (item.mayBeEmpty) appendSlots(item.last, sequence.last);
            sequence.last = std::move(item.last);
            sequence.mayBeEmpty &= item.mayBeEmpty;
        }
        return sequence;
    }

    void link(const Fragment& from, const Fragment& to) {
        for (const uint16_t index : from.last) appendSlots(slots_[index].next, to.first);
    }

    Fragment readItem(Cursor& cursor) {
        const bool optional = cursor.take("[");
        if (optional || cursor.take("(")) {
            Fragment inner = readAlternatives(cursor);
            if (!cursor.take(optional ? "]" : ")")) refuse("a bracket of the pattern is not closed");
            inner.mayBeEmpty |= optional;
            return inner;
        }
        if (cursor.take("<")) {
            const std::string_view inside = cursor.rest.substr(0, cursor.rest.find('>'));
            cursor.rest.remove_prefix(inside.size());
            if (!cursor.take(">")) refuse("a '<' of the pattern is not closed");
            return readValue(inside, cursor);
        }
        Slot slot{Slot::Kind::Choice, cursor.anyCase};
        slot.text = {cursor.rest.begin(),
                     std::ranges::find_if(cursor.rest, [](char c) { return c == ' ' || c == ']' || c == ')'; })};
        if (slot.text.ends_with("...") && slot.text.size() > 3) slot.text.remove_suffix(3);
        cursor.rest.remove_prefix(slot.text.size());
        forEachChoice(slot.text, [&](std::string_view choice) {
            slot.choiceFilter |= filterBit(choice);
            return false;
        });
        return add(std::move(slot), cursor);
    }

    Fragment readValue(std::string_view inside, const Cursor& cursor) {
        static constexpr std::array<std::pair<std::string_view, Slot::Kind>, 7> kBuiltIn{{
            {"real", Slot::Kind::Real},
            {"uint", Slot::Kind::Unsigned},
            {"word", Slot::Kind::AnyWord},
            {"constant_type", Slot::Kind::ConstantType},
            {"array_size", Slot::Kind::ArraySize},
            {"code_range", Slot::Kind::CodeRange},
            {"character", Slot::Kind::Character},
        }};
        Slot slot;
        std::string_view type = inside.substr(inside.find(':') + 1);
        if (type.size() < inside.size()) slot.label = inside.substr(0, inside.find(':'));
        if (type.starts_with('@')) {
            slot.kind = Slot::Kind::Reference;
            slot.text = type.substr(1);
            return add(std::move(slot), cursor);
        }
        const std::string_view range = type.substr(std::min(type.find('('), type.size()));
        type.remove_suffix(range.size());
        const auto* builtIn = std::ranges::find(kBuiltIn, type, [](const auto& entry) { return entry.first; });
        if (builtIn == kBuiltIn.end()) return expand(type, cursor);
        slot.kind = builtIn->second;
        if (slot.kind == Slot::Kind::Unsigned) {
            slot.least = 0;
            slot.most = std::numeric_limits<uint32_t>::max();
        }
        if (!range.empty()) readRange(range, slot);
        return add(std::move(slot), cursor);
    }

    void readRange(std::string_view range, Slot& slot) const {
        const size_t dots = range.find("..");
        if (dots == std::string_view::npos || !range.ends_with(')')) refuse("a range is written as (0..1) or (0..)");
        slot.least = parseNumber<double>(range.substr(1, dots - 1)).value_or(slot.least);
        slot.most = parseNumber<double>(range.substr(dots + 2, range.size() - dots - 3)).value_or(slot.most);
    }

    Fragment expand(std::string_view type, const Cursor& outer) {
        const std::vector<const TypeForm*> forms = findType_(type);
        if (forms.empty()) refuse(fmt::format("there is no type '{}'", type));
        Fragment either{{}, {}, false};
        for (const TypeForm* form : forms) {
            const Lifetime* lifetime = form->lifetime.isLimited() ? &form->lifetime : outer.lifetime;
            addAlternative(either, readAll({form->pattern, form->anyCase, lifetime}));
        }
        return either;
    }

    Fragment add(Slot slot, const Cursor& cursor) {
        if (slots_.size() == kMaxSlots) refuse(fmt::format("the pattern has more than {} parts", kMaxSlots));
        slot.lifetime = cursor.lifetime;
        slots_.push_back(std::move(slot));
        const auto index = static_cast<uint16_t>(slots_.size() - 1);
        return {{index}, {index}, false};
    }

    Span whole_;
    const TypeLookup& findType_;
    std::vector<Slot> slots_;
    size_t depth_ = 0;
};

}  // namespace

Standing Lifetime::standingIn(EngineVersion version) const {
    if (version < since) return Standing::TooNew;
    if (version >= removed) return Standing::Removed;
    return version >= deprecated ? Standing::Deprecated : Standing::Current;
}

std::optional<std::string_view> Slot::choiceFor(std::string_view word, bool foldCase) const {
    std::optional<std::string_view> found;
    if ((choiceFilter & filterBit(word)) == 0) return found;
    forEachChoice(text, [&](std::string_view choice) {
        if (choice == word || ((anyCase || foldCase) && equalsIgnoringCase(choice, word))) found = choice;
        return found.has_value();
    });
    return found;
}

bool Slot::takes(std::string_view word, bool foldCase) const {
    switch (kind) {
        case Kind::Choice: return choiceFor(word, foldCase).has_value();
        case Kind::Real: return startsLikeNumber(word, true);
        case Kind::Unsigned: return startsLikeNumber(word, false);
        case Kind::ConstantType: return constantSize(word) > 0;
        case Kind::ArraySize:
            return word.starts_with('[') && word.ends_with(']') && isWholeNumber(word.substr(1, word.size() - 2));
        case Kind::CodeRange: return isCodeRange(word);
        case Kind::Character:
            return word.size() == 1 ||
                   (word.starts_with('u') && (isWholeNumber(word.substr(1)) || parseNumber<uint32_t>(word.substr(1))));
        case Kind::AnyWord:
        case Kind::Reference: break;
    }
    return true;
}

Pattern compilePattern(Span text, bool anyCase, const TypeLookup& findType) {
    return PatternCompiler(text, findType).compile(anyCase);
}

const Match& Matcher::match(const Pattern& pattern, Words words, std::optional<EngineVersion> version, bool foldCase) {
    // The steps from `begin` on are the ways that took the last word; the first step stands for the start.
    trail_.assign(1, {nullptr, kNoStep});
    size_t begin = 0;
    size_t complete = pattern.mayBeEmpty ? 0 : kNoStep;
    const auto forEachNext = [&](size_t end, auto visit) {
        for (size_t step = begin; step < end; ++step) {
            for (const uint16_t index : step == 0 ? pattern.first : trail_[step].slot->next) {
                const Slot& slot = pattern.slots[index];
                if (!version || !slot.lifetime || slot.lifetime->worksIn(*version)) visit(slot, step);
            }
        }
    };
    for (match_.reached = 0; match_.reached < words.size(); ++match_.reached) {
        const size_t end = trail_.size();
        forEachNext(end, [&](const Slot& slot, size_t step) {
            if (!slot.takes(words[match_.reached].text, foldCase)) return;
            if (std::ranges::find(trail_.begin() + end, trail_.end(), &slot, &Step::slot) != trail_.end()) return;
            if (slot.mayEnd && (complete == kNoStep || complete < end)) complete = trail_.size();
            trail_.push_back({&slot, step});
        });
        if (trail_.size() == end) break;
        begin = end;
    }

    match_.hasCompleteStart = complete != kNoStep;
    match_.slots.clear();
    for (size_t step = complete; step != kNoStep && step != 0; step = trail_[step].previous) {
        match_.slots.push_back(trail_[step].slot);
    }
    std::ranges::reverse(match_.slots);
    match_.expected.clear();
    if (!match_.fits(words)) {
        forEachNext(trail_.size(), [&](const Slot& slot, size_t) { match_.expected.push_back(&slot); });
    }
    return match_;
}

LeadingNumber leadingReal(std::string_view word) {
    const char* start = word.data() + (word.starts_with('+') ? 1 : 0);
    const char* end = endOf(word).data();
    LeadingNumber number;
    const auto [stop, error] = std::from_chars(start, end, number.value);
    if (error == std::errc::result_out_of_range && std::string_view(start, stop).find("e-") == std::string_view::npos) {
        number.value = std::numeric_limits<double>::infinity();
    }
    number.rest = {stop, end};
    return number;
}

LeadingNumber leadingInteger(std::string_view word) {
    const bool negative = word.starts_with('-');
    if (negative || word.starts_with('+')) word.remove_prefix(1);
    const bool hexadecimal = word.size() > 2 && startsWithIgnoringCase(word, "0x");
    const int base = hexadecimal ? 16 : word.starts_with('0') ? 8 : 10;
    uint64_t magnitude = 0;
    const char* end = endOf(word).data();
    const auto [stop, error] = std::from_chars(word.data() + (hexadecimal ? 2 : 0), end, magnitude, base);
    if (error == std::errc::result_out_of_range) magnitude = std::numeric_limits<uint64_t>::max();
    return {negative ? -static_cast<double>(magnitude) : static_cast<double>(magnitude), {stop, end}};
}

size_t constantSize(std::string_view type) {
    const auto isSide = [](char c) { return c >= '2' && c <= '4'; };
    if (type.size() == 9 && type.starts_with("matrix") && isSide(type[6]) && type[7] == 'x' && isSide(type[8])) {
        return static_cast<size_t>(type[6] - '0') * (type[8] - '0');
    }
    const std::string_view base = {type.begin(),
                                   std::ranges::find_if(type, [](char c) { return isDigit(c) || c == '['; })};
    if (base != "float" && base != "int" && base != "uint" && base != "double" && base != "bool") return 0;
    size_t size = 1;  // the engine stops at an x, so it takes float4x4 for float4
    for (const std::string_view part : split(type.substr(base.size()), '[')) {
        if (!part.empty()) size *= parseNumber<uint16_t>(part.substr(0, part.find_first_of("]x"))).value_or(0);
    }
    return size;
}

bool matchesWildcards(std::string_view pattern, std::string_view name) {
    if (pattern.find('*') == std::string_view::npos) return pattern == name;
    const std::vector<std::string_view> parts = split(pattern, '*');
    if (!name.starts_with(parts.front())) return false;
    name.remove_prefix(parts.front().size());
    for (const std::string_view part : std::span(parts).subspan(1, parts.size() - 2)) {
        const size_t at = name.find(part);
        if (at == std::string_view::npos) return false;
        name.remove_prefix(at + part.size());
    }
    return name.ends_with(parts.back());
}

}  // namespace ogrecook::script
