#pragma once

#include <array>

#include "converters/check/definitions.h"

namespace ogrecook::check {

// Gives a did-you-mean for a name that is not found, among tens of thousands.
class Suggester {
public:
    Suggester(std::span<const CheckedFile> files, const std::vector<InputFile>& inputs)
        : files_(files), inputs_(inputs) {}

    // The kind is that of a reference, or "parent". Empty if nothing is near, and once very many names have been
    // asked for: such a run lacks a folder, and has no typos to find.
    const std::string& hintFor(Name missing);
    // From then on it changes no more, and any thread may ask it.
    bool isTired() const;

private:
    // How often each letter occurs. An edit changes two counts at most, so comparing these rules out most names.
    using LetterCounts = std::array<uint8_t, 32>;

    struct Candidate {
        LetterCounts letters;
        std::string_view compared;  // a file's stem, since its extension says nothing of how alike two names are
        std::string_view shown;
    };

    using Shelves = std::vector<std::vector<Candidate>>;  // one for each run of files

    static LetterCounts lettersOf(std::string_view name);
    void addCandidates(std::string_view sort, size_t index, std::vector<Candidate>& candidates) const;
    const Shelves& candidatesOf(std::string_view sort);

    std::span<const CheckedFile> files_;
    const std::vector<InputFile>& inputs_;
    std::unordered_map<std::string_view, Shelves> candidates_;
    std::unordered_map<Name, std::string, NameHash> hints_;
    std::string none_;
};

}  // namespace ogrecook::check
