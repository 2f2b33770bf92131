#pragma once

// Which files `convert` reads, and what it calls its outputs.

#include "converters/jobs/convert.h"

namespace ogrecook {

// The main output for an input. `output` is as for runConvert(). Binary files become XML and all else binary, unless
// an option says otherwise or asks for something that only a binary file has.
std::string convertOutputPath(const std::string& input, const std::string& output, const ConvertOptions& options);

struct Conversion {
    std::string input;
    std::string output;               // as for runConvert()
    std::optional<Diagnostic> clash;  // why it must not run
};

// By its name or, where that says too little, by its first bytes.
bool isModelInFolder(const std::string& path);

// Expands folders to the models in them, whose outputs keep their subfolders. Marks each conversion that would
// write another's output, or its input.
std::vector<Conversion> planConversions(const std::vector<std::string>& inputs, std::string output,
                                        const ConvertOptions& options);

}  // namespace ogrecook
