#pragma once

#include "converters/geometry/condition.h"
#include "converters/import/import.h"
#include "converters/jobs/build_font.h"

namespace ogrecook {

// What to write where the output's name does not say.
enum class OutputKind { Binary, Xml, Gltf, Glb, Obj };

struct ConvertOptions {
    std::optional<OutputKind> to;
    std::optional<EngineVersion> engine;
    std::optional<ByteOrder> order;
    bool force = false;
    std::vector<std::string> searchPaths;
    ImportOptions import;
    ConditionOptions condition;
    FontOptions font;
    std::set<std::string> batchInputs;  // not an option: the absolute paths of all that the same call converts
};

// All but -o.
void addConvertOptions(OptionList& list, ConvertOptions& options);

// Converts one file. `output` is a file, a folder (ending in a slash), or empty for the input's own folder.
void runConvert(Job& job, const std::string& input, const std::string& output, const ConvertOptions& options);

}  // namespace ogrecook
