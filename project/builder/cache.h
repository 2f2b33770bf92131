#pragma once

#include <optional>

#include "project/builder/staleness.h"

namespace ogrecook::project {

// Results that checkouts and machines share, in a folder:
//
//     v1/files/ab/cdef...          an output, named by its digest
//     v1/jobs/ab/cdef.../0123...   the records of one task, tool, options and main input, each named by its digest
//
// Every file is written whole and checked against its name when read. So nothing is locked, any part may be deleted
// at any time, and a damaged entry is only a miss.
class Cache {
public:
    struct Hit {
        Record record;
        std::vector<Blob> outputs;  // in the order of the record's
    };

    Cache(const std::string& folder, FileDigests& digests);

    std::optional<Hit> find(std::string_view task, const std::string& input, const Expectation& expected) const;
    // Reads the record's outputs from the disk. Throws if the cache cannot be written.
    void store(const Record& record, const std::string& input) const;

private:
    std::string pathOf(std::string_view kind, std::string_view digest) const;
    std::string jobFolder(std::string_view task, const std::string& input, const Expectation& expected) const;
    std::optional<Hit> tryEntry(const std::string& path, std::string_view task, const Expectation& expected) const;

    std::string folder_;
    FileDigests& digests_;
};

}  // namespace ogrecook::project
