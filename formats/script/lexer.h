#pragma once

#include "formats/script/syntax.h"

namespace ogrecook::script {

// Cuts a script into lines of words and braces, as its author meant it. Where the engine would cut it otherwise,
// that is a finding.
class Lexer {
public:
    Lexer(const Source& source, bool readByLine, Findings& findings);

    // Skips white space and comments, and returns the next character; '\0' at the end.
    char peek();
    const char* position() const { return at_; }
    // Takes the brace that peek() gave.
    const char* takeBrace();
    // Replaces `words` with those up to the end of the line or the next brace.
    void takeWords(std::vector<Word>& words);
    // Whether the last takeWords() passed a colon outside quotes.
    bool sawColon() const { return sawColon_; }
    // How many blocks are open, as the parser counts them.
    size_t depth = 0;

private:
    bool startsComment(const char* at) const;
    void skipComment();
    void skipHashComment();
    Word takeWord();
    Word takeQuoted();
    Word takeGlyph();
    bool continuesQuote(const char* quote, const char* closing) const;
    void reportMissingSpace(const char* at, std::string_view after, Severity severity);

    const Source& source_;
    bool readByLine_;
    Findings& findings_;
    const char* at_;
    const char* end_;
    const char* lastWordEnd_ = nullptr;
    bool sawColon_ = false;
};

}  // namespace ogrecook::script
