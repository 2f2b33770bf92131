#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ogrecook::quake3 {

struct Token {
    std::string_view text;
    uint32_t line = 0;
    uint32_t column = 0;
    bool quoted = false;
    bool startsLine = false;

    bool is(char brace) const { return !quoted && text.size() == 1 && text[0] == brace; }
    bool isBrace() const { return is('{') || is('}'); }
};

// Cuts shader scripts and entity lists into words, quoted strings and braces, dropping both kinds of C++ comment.
// A line ends with LF, CR or both. The text must outlive the tokens.
class Tokens {
public:
    explicit Tokens(std::string_view text);

    const std::optional<Token>& peek() const { return next_; }
    std::optional<Token> take();
    // The next token if it is on the same line as the last, and no brace.
    std::optional<Token> takeArgument();
    void skipArguments();

private:
    void skipBlanks();
    void step();
    std::optional<Token> scan();

    std::string_view text_;
    size_t offset_ = 0;
    size_t lineStart_ = 0;
    uint32_t line_ = 1;
    std::optional<Token> next_;
};

// The finite number that the text starts with, which is how the game reads "0.5f" and "1,".
std::optional<float> leadingNumber(std::string_view text);

}  // namespace ogrecook::quake3
