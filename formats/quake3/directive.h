#pragma once

#include <initializer_list>
#include <utility>

#include "formats/base/text.h"
#include "formats/quake3/shader.h"
#include "formats/quake3/tokens.h"

namespace ogrecook::quake3 {

// A keyword in a shader and the arguments after it. What is missing or unreadable gets the value that the game gives
// it, and the first such fault of a directive becomes one of the shader's findings.
class Directive {
public:
    template <class T>
    using Choices = std::initializer_list<std::pair<std::string_view, T>>;

    Directive(const Token& keyword, Tokens& tokens, Shader& shader)
        : keyword_(keyword), last_(keyword), tokens_(tokens), shader_(shader) {}

    std::string_view keyword() const { return keyword_.text; }
    // Whether every argument so far was there.
    bool complete() const { return complete_; }
    bool hasMore() const;
    void skipRest() { tokens_.skipArguments(); }

    std::string_view word(std::string_view what);
    ImageName imageName();
    float number();
    // `( x y z )`
    Vec3 vector();
    Wave wave();
    // A wave without its shape.
    Wave waveNumbers();

    // The meaning of the next word, if it is one of the choices in any letter case.
    template <class T>
    std::optional<T> choose(std::string_view what, Choices<T> choices) {
        word(what);
        return complete_ ? lookUp(what, choices) : std::nullopt;
    }

    // The same for the word that was read last.
    template <class T>
    std::optional<T> lookUp(std::string_view what, Choices<T> choices, std::string_view code = "shader/value") {
        if (const std::optional<T> meaning = find(choices)) return meaning;
        std::vector<std::string_view> words;
        for (const auto& choice : choices) words.push_back(choice.first);
        warn(code, fmt::format("unknown {} '{}'", what, last_.text), didYouMean(last_.text, words));
        return std::nullopt;
    }

    // The same, with no warning.
    template <class T>
    std::optional<T> find(Choices<T> choices) const {
        for (const auto& [text, meaning] : choices) {
            if (equalsIgnoringCase(text, last_.text)) return meaning;
        }
        return std::nullopt;
    }

    template <class T>
    void append(std::vector<T>& items, T item, size_t limit, std::string_view what) {
        if (items.size() < limit) return items.push_back(std::move(item));
        warn("shader/limit", fmt::format("more than {} {}; the rest are dropped", limit, what));
    }

    // At the word that was read last.
    void warn(std::string_view code, std::string_view message, std::string hint = {});

private:
    float toNumber(std::string_view text);

    Token keyword_;
    Token last_;
    Tokens& tokens_;
    Shader& shader_;
    bool complete_ = true;
    bool warned_ = false;
};

// Reads a stage's directives after its opening brace, and leaves the brace that ends them.
Stage readStage(Tokens& tokens, Shader& shader);

}  // namespace ogrecook::quake3
