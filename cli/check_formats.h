#pragma once

// The findings of `check`, for people and for CI services.

#include "converters/jobs/check.h"

namespace ogrecook {

enum class CheckFormat { Text, Json, Sarif, Junit, Github };

std::string formatFindings(const CheckResult& result, CheckFormat format, bool colour);

}  // namespace ogrecook
