#pragma once

#include <bitset>

#include "converters/check/check.h"
#include "converters/check/script_report.h"

namespace ogrecook::check {

inline constexpr size_t kCoordinateSets = 8;

// A name in a file that is no script.
struct AssetReference {
    std::string_view kind;  // as in a script's Reference
    std::string name;
    std::string user;                          // "submesh 2"
    std::bitset<kCoordinateSets> coordinates;  // the sets that a material's user has
    std::optional<Place> place;                // where the file has lines
};

// One file on its way through the checks.
struct CheckedFile {
    const InputFile* input = nullptr;
    std::unique_ptr<script::Source> source;  // of a script
    ScriptReport report;
    Diagnostics diagnostics;  // the findings that have no line
    std::vector<AssetReference> assetReferences;
    bool onlyImported = false;  // the engine does not load it by itself

    const std::string& name() const { return input->resource.file; }
    Role role() const { return input->role; }
};

}  // namespace ogrecook::check
