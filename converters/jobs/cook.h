#pragma once

#include "converters/cook/pack_options.h"
#include "converters/import/import.h"
#include "converters/jobs/cook_world.h"

namespace ogrecook {

struct CookOptions {
    PackOptions pack;
    bool compress = false;
    bool force = false;
    std::vector<std::string> searchPaths;
    std::vector<std::string> names;  // which of a script's objects to preview
    ImportOptions import;
    WorldOptions world;
};

// All but -o.
void addCookOptions(OptionList& list, CookOptions& options);

// `output` is a file, a folder (ending in a slash), or empty for the input's own folder. In a folder, the pack is
// named after the input, or after the `map` in it.
std::string cookOutputPath(const std::string& input, const std::string& output, std::string_view map = {});

// Cooks one input, and all that it refers to, into one pack.
void runCook(Job& job, const std::string& input, const std::string& output, const CookOptions& options);

// One pack that a command line asks for.
struct Cooking {
    std::string input;
    std::string output;
    CookOptions options;
};

// Throws a usage error where two packs would have one path.
std::vector<Cooking> planCookings(const std::vector<std::string>& operands, const std::string& output,
                                  const CookOptions& options);

}  // namespace ogrecook
