#pragma once

// What may follow a keyword, written much as a manual would: "on|off [<constant:real> <linear:real>]".
//
//   a|b          one of these words           [x y]    optional       x...   one or more
//   <label:type> a value of a named type      (x | y)  either         <@font> the name of a font
//
// A pattern is compiled to slots, each of which takes one word and lists the slots that may come next. Matching
// follows all ways at once, so it takes time in proportion to the words.

#include <functional>
#include <limits>

#include "formats/script/syntax.h"

namespace ogrecook::script {

enum class Standing { TooNew, Current, Deprecated, Removed };

// The engine versions that know a word, and what takes its place.
struct Lifetime {
    static constexpr EngineVersion kNever{std::numeric_limits<int>::max(), 0, 0};

    std::string_view sinceText;  // as the grammar writes them; empty where not given
    std::string_view deprecatedText;
    std::string_view removedText;
    EngineVersion since{0, 0, 0};
    EngineVersion deprecated = kNever;
    EngineVersion removed = kNever;
    // The successor, in which $1 to $9 are the old values and $* all of them. Empty text deletes the line.
    std::optional<std::string_view> becomes;
    std::string_view advice;

    Standing standingIn(EngineVersion version) const;
    bool worksIn(EngineVersion version) const { return version >= since && version < removed; }
    bool isLimited() const { return !sinceText.empty() || !deprecatedText.empty() || !removedText.empty(); }
};

struct Slot {
    enum class Kind : uint8_t {
        Choice,
        Real,
        Unsigned,
        AnyWord,
        Reference,
        ConstantType,
        ArraySize,
        CodeRange,
        Character
    };

    Kind kind = Kind::AnyWord;
    bool anyCase = false;
    bool mayEnd = false;
    std::string_view text;  // the choices "a|b", or what a reference names: "texture"
    std::string_view label;
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
    uint64_t choiceFilter = 0;  // a bit for each choice, which rules out most other words at once
    const Lifetime* lifetime = nullptr;
    std::vector<uint16_t> next;

    bool isNumber() const { return kind == Kind::Real || kind == Kind::Unsigned; }
    // As the engine would: a number need only start like one.
    bool takes(std::string_view word, bool foldCase) const;
    // The choice as the grammar spells it, or nothing.
    std::optional<std::string_view> choiceFor(std::string_view word, bool foldCase) const;
};

struct Pattern {
    std::string_view text;
    std::vector<Slot> slots;
    std::vector<uint16_t> first;
    bool mayBeEmpty = true;
};

// One of the ways to write a value of a named type.
struct TypeForm {
    std::string_view pattern;
    bool anyCase = false;
    Lifetime lifetime;
};

using TypeLookup = std::function<std::vector<const TypeForm*>(std::string_view name)>;

// Throws `grammar/invalid`, placed at the text.
Pattern compilePattern(Span text, bool anyCase, const TypeLookup& findType);

struct Match {
    std::vector<const Slot*> slots;     // for each word of the longest beginning that is complete
    bool hasCompleteStart = false;      // whether there is such a beginning; it may have no words
    size_t reached = 0;                 // words that some way took
    std::vector<const Slot*> expected;  // what could have come after them

    bool fits(Words words) const { return hasCompleteStart && slots.size() == words.size(); }
};

// Keeps its memory from one match to the next.
class Matcher {
public:
    // With a version, the slots that it does not know are left out. The result lasts until the next call.
    const Match& match(const Pattern& pattern, Words words, std::optional<EngineVersion> version, bool foldCase);

private:
    struct Step {
        const Slot* slot;
        size_t previous;
    };

    std::vector<Step> trail_;
    Match match_;
};

// The number that a word starts with, which is what the engine reads, and the rest of the word.
struct LeadingNumber {
    double value = 0;
    std::string_view rest;
};
LeadingNumber leadingReal(std::string_view word);
// Reads 0x10 as hexadecimal and 010 as octal, as the engine does.
LeadingNumber leadingInteger(std::string_view word);

// How many numbers a parameter of a type such as "float4", "int2[3]" or "matrix4x4" holds; 0 if it is no type.
size_t constantSize(std::string_view type);

// Whether a name fits a pattern in which * stands for any text.
bool matchesWildcards(std::string_view pattern, std::string_view name);

}  // namespace ogrecook::script
