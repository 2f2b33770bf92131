#pragma once

// The syntax tree of a script. It knows lines and braces, not what they mean. It holds no text of its own, so
// comments and layout are still there for whoever edits the source.

#include <memory>
#include <memory_resource>
#include <span>

#include "formats/script/source.h"

namespace ogrecook::script {

class Grammar;

inline constexpr size_t kMaxScriptBytes = size_t{256} << 20;
inline constexpr size_t kMaxNesting = 64;

struct Word {
    std::string_view text;  // without its quotes
    bool quoted = false;

    std::string_view written() const { return quoted ? std::string_view(text.data() - 1, text.size() + 2) : text; }
    bool isVariable() const { return !quoted && text.size() > 1 && text.front() == '$'; }
};

using Words = std::span<const Word>;

// The source text of words that stand on one line.
inline std::string_view writtenText(Words words) { return between(words.front().written(), words.back().written()); }

// A line of words, or a header and the block that follows it.
struct Statement {
    const Source* source = nullptr;
    Words words;    // up to a header's colon; none for a bare pair of braces
    Words parents;  // after the colon
    std::span<const Statement> children;
    const char* open = nullptr;  // the braces, where they are written
    const char* close = nullptr;
    bool isBlock = false;

    std::string_view keyword() const { return words.empty() ? std::string_view() : words.front().text; }
    // Where the first word is, or else the opening brace.
    Span start() const { return {source, words.empty() ? std::string_view(open, 1) : words.front().written()}; }
    // Where a word is, if it is written in this statement and did not come from a variable; else start().
    Span spanOf(const Word& word) const;
    bool holds(const Word& word) const;
};

// Holds the many small arrays of a tree, and frees them together.
class Arena {
public:
    template <class T>
    std::span<const T> keep(std::span<const T> items) {
        if (items.empty()) return {};
        auto* copy = static_cast<T*>(memory_->allocate(items.size_bytes(), alignof(T)));
        std::uninitialized_copy(items.begin(), items.end(), copy);
        return {copy, items.size()};
    }
    Words keep(const Word& word) { return keep(Words(&word, 1)); }

private:
    static constexpr size_t kFirstBytes = size_t{32} << 10;

    std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_ =
        std::make_unique<std::pmr::monotonic_buffer_resource>(kFirstBytes);
};

// Reads a whole file, and recovers from every mistake in it. The grammar tells which words open blocks; the version
// decides which habits are mistakes.
std::span<const Statement> parse(const Source& source, const Grammar& grammar, EngineVersion version, Arena& arena,
                                 Findings& findings);

// The words of a variable's value.
void appendWords(std::string_view text, std::vector<Word>& words);

}  // namespace ogrecook::script
