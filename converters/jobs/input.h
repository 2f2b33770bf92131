#pragma once

#include "formats/archive/resources.h"

namespace ogrecook {

// A job's main input, read, and the search for what it refers to. A name that is no file on disk is looked up in
// the search paths.
struct Input {
    Input(Job& job, const std::string& name, const std::vector<std::string>& searchPaths);

    Resources resources;
    std::string file;  // for messages
    Blob contents;
};

}  // namespace ogrecook
