#pragma once

// OUTPUT/.ogrecook/state: what earlier builds know. It only saves time: one that is damaged or of another version is
// ignored, and everything is built again.

#include <optional>

#include "project/builder/file_digests.h"
#include "project/file/recipe.h"

namespace ogrecook::project {

struct PhaseState {
    std::unordered_map<std::string_view, std::shared_ptr<const Record>> records;  // by Record::task
    // While all of this holds, so do the lookups of all the records. Absent where that is not known.
    std::optional<std::vector<Fact>> evidence;
};

class BuildState {
public:
    explicit BuildState(const std::string& outputFolder);

    // Whether there was a state to read.
    bool wasFound() const { return !bytes_.empty(); }
    PhaseState& of(Phase phase) { return phases_[static_cast<size_t>(phase)]; }
    FileDigests& digests() { return *digests_; }
    // Makes a copy that lasts as long as the state.
    std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

    // `complete` says that every task was looked at, so that files that none of them asked about can be forgotten.
    void save(bool complete) const;

private:
    void load();

    std::string path_;
    Blob bytes_;
    std::deque<std::string> texts_;
    std::optional<FileDigests> digests_{std::in_place};
    std::array<PhaseState, kPhases.size()> phases_;
};

// A file of the folder in which a build keeps its own things.
std::string statePath(const std::string& outputFolder, std::string_view name);

// Whole or not at all.
void replaceFile(const std::string& path, ByteSpan bytes);

}  // namespace ogrecook::project
