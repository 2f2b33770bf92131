#pragma once

#include "project/builder/file_digests.h"

namespace ogrecook::project {

// What a record must match to stand for a run of the job now.
struct Expectation {
    std::string_view tool;
    std::string_view options;
    bool lookupsHold = false;  // known already, so that they need not be asked again
};

// Why running the job might give another result than the record's; empty if it would not.
std::string whyResultDiffers(const Record& record, const Expectation& expected, FileDigests& digests);

// Why the record's outputs are not on disk as it left them; empty if they are.
std::string whyOutputsDiffer(const Record& record, FileDigests& digests);

}  // namespace ogrecook::project
