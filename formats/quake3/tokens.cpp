#include "formats/quake3/tokens.h"

#include <charconv>
#include <cmath>
#include <utility>

#include "formats/base/text.h"

namespace ogrecook::quake3 {
namespace {

constexpr bool isBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }
constexpr bool isLineEnd(char c) { return c == '\n' || c == '\r'; }
constexpr bool isBraceCharacter(char c) { return c == '{' || c == '}'; }

}  // namespace

Tokens::Tokens(std::string_view text) : text_(withoutByteOrderMark(text)) { next_ = scan(); }

std::optional<Token> Tokens::take() { return std::exchange(next_, scan()); }

std::optional<Token> Tokens::takeArgument() {
    return next_ && !next_->startsLine && !next_->isBrace() ? take() : std::nullopt;
}

void Tokens::skipArguments() {
    while (takeArgument()) {
    }
}

void Tokens::step() {
    const char c = text_[offset_++];
    if (c == '\n' || (c == '\r' && !text_.substr(offset_).starts_with('\n'))) {
        ++line_;
        lineStart_ = offset_;
    }
}

void Tokens::skipBlanks() {
    while (offset_ < text_.size()) {
        if (isBlank(text_[offset_])) {
            step();
        } else if (text_.substr(offset_).starts_with("//")) {
            while (offset_ < text_.size() && !isLineEnd(text_[offset_])) ++offset_;
        } else if (text_.substr(offset_).starts_with("/*")) {
            const size_t close = text_.find("*/", offset_ + 2);
            const size_t end = close == std::string_view::npos ? text_.size() : close + 2;
            while (offset_ < end) step();
        } else {
            return;
        }
    }
}

std::optional<Token> Tokens::scan() {
    const uint32_t lineBefore = line_;
    skipBlanks();
    if (offset_ == text_.size()) return std::nullopt;

    Token token{{}, line_, static_cast<uint32_t>(offset_ - lineStart_ + 1), text_[offset_] == '"', line_ != lineBefore};
    const size_t start = offset_++;
    if (token.quoted) {
        while (offset_ < text_.size() && text_[offset_] != '"') step();
        token.text = text_.substr(start + 1, offset_ - start - 1);
        if (offset_ < text_.size()) ++offset_;
        return token;
    }
    if (!isBraceCharacter(text_[start])) {
        while (offset_ < text_.size() && !isBlank(text_[offset_]) && !isBraceCharacter(text_[offset_])) ++offset_;
    }
    token.text = text_.substr(start, offset_ - start);
    return token;
}

std::optional<float> leadingNumber(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    float number = 0;
    const std::errc fault = std::from_chars(text.data(), text.data() + text.size(), number).ec;
    return fault == std::errc() && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace ogrecook::quake3
