#pragma once

// Which findings the user wants to see.

#include <map>

#include "formats/script/source.h"

namespace ogrecook::check {

// Entries are codes, such as "ref/texture", or groups, such as "ref". The more specific entry wins.
struct Selection {
    std::vector<std::string> select;  // empty for all
    std::vector<std::string> ignore;

    bool admits(std::string_view code) const;
};

// Reads the comments "// ogrecook: ignore CODE..." on or above a line, and "// ogrecook: ignore-file CODE..."
// anywhere. With no codes, they stand for all.
class Suppressions {
public:
    bool hides(const script::Finding& finding);

private:
    struct Comment {
        uint32_t line = 0;  // that it applies to; 0 for the whole file
        std::vector<std::string_view> codes;
    };

    static std::vector<Comment> commentsOf(const script::Source& source);

    std::map<const script::Source*, std::vector<Comment>> comments_;
};

}  // namespace ogrecook::check
