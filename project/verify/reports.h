#pragma once

#include "project/verify/verify.h"

namespace ogrecook::project {

// A test suite for each backend.
std::string junitReport(const std::vector<CaseResult>& results);

// One page that needs no other file: failures first, each with its pictures.
std::string htmlReport(const std::vector<CaseResult>& results);

}  // namespace ogrecook::project
