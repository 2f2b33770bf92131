#include "formats/script/lexer.h"

#include <algorithm>
#include <array>

#include "formats/base/text.h"

namespace ogrecook::script {
namespace {

constexpr bool isLineEnd(char c) { return c == '\n' || c == '\r'; }
constexpr bool isBlank(char c) { return c == ' ' || c == '\t'; }
constexpr bool isLetter(char c) { return toLower(c) >= 'a' && toLower(c) <= 'z'; }
constexpr bool isBrace(char c) { return c == '{' || c == '}'; }
constexpr bool endsWord(char c) { return isLineEnd(c) || isBlank(c) || isBrace(c); }

// The characters at which the scan of a word has something to decide.
constexpr auto kInterruptsWord = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view(" \t\r\n{}:/")) table[static_cast<uint8_t>(c)] = true;
    return table;
}();

}  // namespace

Lexer::Lexer(const Source& source, bool readByLine, Findings& findings)
    : source_(source),
      readByLine_(readByLine),
      findings_(findings),
      at_(withoutByteOrderMark(source.text()).data()),
      end_(endOf(source.text()).data()) {}

bool Lexer::startsComment(const char* at) const {
    return *at == '/' && at + 1 < end_ && (at[1] == '/' || at[1] == '*');
}

void Lexer::skipComment() {
    if (at_[1] == '/') {
        at_ = std::find_if(at_, end_, [](char c) { return isLineEnd(c); });
        return;
    }
    const size_t closing = std::string_view(at_, end_).find("*/", 1);
    if (closing == std::string_view::npos) {
        findings_.push_back({Severity::Warning,
                             "syntax/unclosed-comment",
                             {&source_, {at_, 2}},
                             "this comment has no '*/', so it hides the rest of the file"});
    }
    at_ = closing == std::string_view::npos ? end_ : at_ + closing + 2;
}

void Lexer::skipHashComment() {
    const std::string_view hash(at_, 1);
    at_ = std::find_if(at_, end_, isLineEnd);
    // Between top-level objects the compiler drops any line that opens no block.
    findings_.push_back({depth > 0 || readByLine_ ? Severity::Error : Severity::Warning,
                         "syntax/hash-comment",
                         {&source_, hash},
                         "'#' does not start a comment",
                         "write '//'",
                         {{hash, "//"}}});
}

char Lexer::peek() {
    while (true) {
        // A local pointer stays in a register, which a member cannot while characters are read through it.
        const char* at = at_;
        while (at < end_ && isSpace(*at)) ++at;
        at_ = at;
        if (at_ == end_) return '\0';
        if (startsComment(at_)) {
            skipComment();
        } else if (*at_ == '#' && !std::string_view(at_, end_).starts_with("#include")) {
            skipHashComment();
        } else {
            return *at_;
        }
    }
}

void Lexer::reportMissingSpace(const char* at, std::string_view after, Severity severity) {
    if (readByLine_) return;
    findings_.push_back({severity,
                         "syntax/missing-space",
                         {&source_, {at, 1}},
                         fmt::format("with no space before it, the engine reads this as part of '{}'", after),
                         "put a space here",
                         {{{at, size_t{0}}, " "}}});
}

const char* Lexer::takeBrace() {
    const char* brace = at_++;
    // A brace that ends a word is complete. One that does not starts a word, which runs on to the next space.
    const bool startsWord = brace != lastWordEnd_;
    if (startsWord && at_ < end_ && !endsWord(*at_)) reportMissingSpace(at_, {brace, 1}, Severity::Error);
    lastWordEnd_ = startsWord ? at_ : nullptr;
    return brace;
}

Word Lexer::takeWord() {
    const char* start = at_;
    for (;; ++at_) {
        at_ = std::find_if(at_, end_, [](char c) { return kInterruptsWord[static_cast<uint8_t>(c)]; });
        if (at_ == end_ || endsWord(*at_)) break;
        sawColon_ |= *at_ == ':';
        if (*at_ != '/' || at_ + 1 == end_ || at_[1] != '/') continue;
        // A doubled slash may be part of a path such as maps//wall.png.
        const std::string_view rest(at_, std::find_if(at_, end_, endsWord));
        if (rest.find('.') == std::string_view::npos && at_[-1] != ':') {
            // A number is still read, unless further words of the comment make too many values.
            const bool isOneWord = trim({at_, std::find_if(at_, end_, isLineEnd)}) == rest;
            reportMissingSpace(
                at_, {start, at_},
                isDigit(at_[-1]) && isOneWord && !isLetter(*start) ? Severity::Warning : Severity::Error);
            break;
        }
        at_ += rest.size() - 1;
    }
    lastWordEnd_ = at_;
    return {{start, at_}};
}

// A quotation may run over several lines, but one that swallows a brace has more likely lost its end.
bool Lexer::continuesQuote(const char* quote, const char* closing) const {
    if (std::none_of(quote, closing, isLineEnd)) return true;
    return std::none_of(quote, closing, isBrace) && (closing + 1 == end_ || endsWord(closing[1]));
}

Word Lexer::takeQuoted() {
    const char* quote = at_;
    const char* closing = quote;
    do {
        closing = std::find(closing + 1, end_, '"');
    } while (closing < end_ && closing[-1] == '\\');
    if (closing < end_ && continuesQuote(quote, closing)) {
        at_ = closing + 1;
        return {{quote + 1, closing}, true};
    }
    at_ = std::find_if(quote, end_, isLineEnd);
    if (!readByLine_) {
        findings_.push_back(
            {Severity::Error, "syntax/unclosed-quote", {&source_, {quote, 1}}, "this quotation mark is not closed"});
    }
    return {trim({quote + 1, at_})};
}

// Fonts name their characters by writing them, braces and quotation marks included.
Word Lexer::takeGlyph() {
    const std::string_view glyph(at_++, 1);
    if (!readByLine_ && std::string_view("\"{}:").find(glyph) != std::string_view::npos) {
        const std::string number = fmt::format("u{}", static_cast<int>(glyph[0]));
        findings_.push_back({Severity::Error,
                             "syntax/reserved-glyph",
                             {&source_, glyph},
                             fmt::format("since OGRE 1.11, {} is read as punctuation and not as a glyph", glyph),
                             fmt::format("write '{}'", number),
                             {{glyph, number}}});
    }
    return {glyph};
}

void Lexer::takeWords(std::vector<Word>& words) {
    words.clear();
    sawColon_ = false;
    while (at_ < end_ && !isLineEnd(*at_)) {
        if (isBlank(*at_)) {
            ++at_;
        } else if (words.size() == 1 && at_ + 1 < end_ && isBlank(at_[1]) && words[0].text == "glyph") {
            words.push_back(takeGlyph());
        } else if (isBrace(*at_)) {
            return;
        } else if (startsComment(at_)) {
            skipComment();
        } else {
            words.push_back(*at_ == '"' ? takeQuoted() : takeWord());
        }
    }
}

void appendWords(std::string_view text, std::vector<Word>& words) {
    for (const std::string_view word : splitWords(text)) words.push_back({word});
}

}  // namespace ogrecook::script
