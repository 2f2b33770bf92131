#pragma once

// Holds a line's values against the forms of its keyword.

#include "formats/script/grammar.h"
#include "formats/script/object.h"

namespace ogrecook::script {

struct Reading {
    enum class Outcome {
        Fits,
        OtherVersion,  // it fits a form or holds a word that this version lacks
        Surplus,       // a form is complete before the values end
        TooFew,
        BadValue,
    };

    Outcome outcome = Outcome::Fits;
    const Form* form = nullptr;         // the one that fits, or came nearest
    Words values;                       // as given, but with a name of several words joined
    std::vector<const Slot*> slots;     // for the first values, as far as they fit
    size_t at = 0;                      // the first value that does not fit
    std::vector<const Slot*> expected;  // what could have stood there
};

class ValueReader {
public:
    // The result lasts until the next call.
    const Reading& read(std::span<const Form* const> forms, Words values, const BlockRule& block, EngineVersion version,
                        bool foldCase);

private:
    bool fitsAny(std::span<const Form* const> forms, std::optional<EngineVersion> version, bool foldCase);
    void explainMisfit(std::span<const Form* const> forms, EngineVersion version, bool foldCase);

    Matcher matcher_;
    Reading reading_;
    Word joined_;
};

// The words of a successor such as "texture $1 cubic", with the old values put in.
std::vector<Word> successorWords(std::string_view successor, Words values);

// The name under which `set_texture_alias` reaches a texture unit.
std::string_view textureAliasOf(const Object& unit);
// The texture that a material's aliases give one of its units, or null.
const Word* aliasedTexture(const Object& material, const Object& unit);

}  // namespace ogrecook::script
