#pragma once

// The findings that a project has accepted for now, so that it fails only on new ones.
//
// A JSON file: {"format": 1, "findings": [{"file", "code", "text", "count"}, ...]}. `file` is relative to the
// baseline, and `text` is the words of the source line. Neither line numbers nor messages are stored, so an entry
// outlives edits elsewhere in its file and later releases.

#include <map>

#include "formats/base/diagnostic.h"

namespace ogrecook::check {

// Any thread may call accept() and dropAccepted().
class Baseline {
public:
    explicit Baseline(std::string_view path);
    // Throws `baseline/invalid`.
    Baseline(std::string_view path, std::string_view text);

    void accept(const std::vector<Diagnostic>& findings);
    // Returns how many it dropped. An entry excuses no more findings than its count.
    size_t dropAccepted(std::vector<Diagnostic>& findings);
    std::string text() const;

private:
    using Key = std::tuple<std::string, std::string, std::string>;

    Key keyOf(const Diagnostic& finding) const;

    std::string folder_;
    std::map<Key, int64_t> counts_;
    std::map<Key, int64_t> dropped_;
    std::mutex mutex_;
};

}  // namespace ogrecook::check
