#pragma once

#include <string>
#include <string_view>

namespace ogrecook::check {

// The change from one text to the other as `patch -p0` takes it, with three lines of context.
std::string unifiedDiff(std::string_view path, std::string_view before, std::string_view after);

}  // namespace ogrecook::check
