#pragma once

// Included by every test. A case's name becomes a CTest name: keep semicolons and brackets out of it.

#include <doctest/doctest.h>

#include <functional>

#include "formats/base/diagnostic.h"
#include "testing/process.h"

// Ends the case, which CTest then counts as skipped.
#define SKIP_UNLESS(condition, reason) \
    if (!(condition)) return ogrecook::testing::announceSkip(reason)

#define SKIP_WITHOUT_CORPUS() SKIP_UNLESS(!ogrecook::testing::corpusPath().empty(), "OGRECOOK_CORPUS names no folder")

namespace ogrecook::testing {

void announceSkip(std::string_view reason);

// The corpus's files that end in any of the suffixes, in any letter case, sorted.
std::vector<std::string> corpusFiles(std::initializer_list<std::string_view> suffixes);

// The diagnostic that the work throws; its code is empty if it throws none.
Diagnostic thrownBy(const std::function<void()>& work);

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace ogrecook::testing
