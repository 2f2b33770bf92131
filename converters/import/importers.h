#pragma once

// The importers behind importModel().

#include "converters/import/import.h"

namespace ogrecook {

struct Import {
    const ImportSource& source;
    const ImportOptions& options;
    std::vector<ClipRange> ranges;  // those of the options and of their split file
    Resources& resources;
    Diagnostics& diagnostics;
};

// Each adds what only its format has to `facts`. None links the mesh to the skeleton.
Model importThreeDs(const Import& import, Value& facts);
Model importMilkshape(const Import& import, Value& facts);
Model importThroughAssimp(const Import& import, Value& facts);

}  // namespace ogrecook
