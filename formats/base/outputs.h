#pragma once

#include <mutex>
#include <string>

#include "formats/base/bytes.h"
#include "formats/base/diagnostic.h"

namespace ogrecook {

namespace os {
class PendingFile;
}

// What to do about a file that is already there with other content.
enum class IfExists { Replace, Refuse };

// The files that one job writes. None appears until all are whole, and one whose bytes did not change keeps its
// timestamp. Any thread may add files.
class Outputs {
public:
    Outputs();
    ~Outputs();

    // The sink lives until publish() or discard().
    ByteSink& open(const std::string& path, IfExists ifExists = IfExists::Replace);
    void write(const std::string& path, ByteSpan bytes, IfExists ifExists = IfExists::Replace);

    // Writes a script that people may take over, under a comment line with its checksum. A file that lacks the line,
    // or no longer matches it, is a person's: it stays, with a warning.
    void writeEditable(const std::string& path, std::string_view text, Diagnostics& diagnostics,
                       std::string_view commentStart = "//");

    // For a caller that vets the outputs before they appear.
    std::vector<std::string> pendingPaths() const;
    void refuseToReplace(const std::string& path);

    void publish();
    // Forgets what has not been published.
    void discard();
    // The paths that publish() wrote or found unchanged, sorted.
    const std::vector<std::string>& published() const { return published_; }

private:
    struct Entry {
        std::unique_ptr<os::PendingFile> file;
        IfExists ifExists;
    };

    os::PendingFile& add(const std::string& path, IfExists ifExists);

    std::vector<Entry> pending_;
    std::vector<std::string> published_;
    std::mutex mutex_;
};

}  // namespace ogrecook
