#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ogrecook::project {

inline constexpr size_t kMaxGlobAlternatives = 1024;

// A pattern of paths, blind to letter case. `*` and `?` stay within a name, a `**` part stands for any number of
// folders, and `{a,b}` for each of its words.
class Glob {
public:
    // Throws a usage error where a brace is not closed or there are too many alternatives.
    explicit Glob(std::string pattern);

    const std::string& pattern() const { return pattern_; }
    bool isLiteral() const;
    // The folders before the first special character; every match lies below them. Empty for the current folder.
    std::string_view base() const;
    bool matches(std::string_view path) const;

private:
    std::string pattern_;
    std::vector<std::vector<std::string>> alternatives_;  // each cut at its slashes
};

}  // namespace ogrecook::project
