#pragma once

#include "converters/cook/pack_builder.h"
#include "converters/jobs/cook.h"
#include "converters/jobs/input.h"

namespace ogrecook {

struct CookTask {
    Job& job;
    Input& input;
    PackBuilder& builder;
    const CookOptions& options;
};

// Fills the builder from the input, whatever its kind.
void cookInput(const CookTask& task);

// The objects of the input script to preview: those that --name asks for, else all of that kind. Never none.
std::vector<std::string> namesToPreview(const CookTask& task, std::string_view kind);

}  // namespace ogrecook
