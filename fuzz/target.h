#pragma once

#include <functional>

#include "formats/base/job.h"

namespace ogrecook::fuzz {

// Registers a target. It may throw Error for bad input; any other exception, a crash or a hang is a finding.
struct Target {
    Target(std::string_view name, std::function<void(const Blob&, Job&)> run);
};

// Runs work that must not fail, such as reading back what we wrote.
void mustSucceed(const std::function<void()>& work);

}  // namespace ogrecook::fuzz
