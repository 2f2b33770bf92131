#pragma once

// The jobs that `build` can run, behind one interface.

#include <memory>

#include "formats/base/job.h"
#include "formats/base/options.h"

namespace ogrecook::project {

// In the order in which they run: each may use the outputs of those before it.
enum class Phase : uint8_t { Convert, Check, Cook };

inline constexpr std::array kPhases{Phase::Convert, Phase::Check, Phase::Cook};

// "convert", "check" or "cook": the command, and the table of the project file.
std::string_view toString(Phase phase);

// A command's job together with its options. Any thread may run it once they are set.
struct Recipe {
    OptionList options;
    // The main output of an input, given a file or a folder that ends in a slash. Absent for `check`.
    std::function<std::string(const std::string& input, const std::string& output)> outputPath;
    std::function<void(Job& job, const std::string& input, const std::string& output)> run;
};

// With the command's default options.
Recipe makeRecipe(Phase phase);

}  // namespace ogrecook::project
