#pragma once

// The findings of `check`, for people and for CI services.

#include <map>
#include <set>

#include "cli/console.h"
#include "converters/jobs/check.h"

namespace ogrecook {

enum class CheckFormat { Text, Json, Sarif, Junit, Github };

// Turns findings into text as they come, from any thread, and prints them in order at the end.
class FindingPrinter {
public:
    FindingPrinter(CheckFormat format, Console& console) : format_(format), console_(console) {}

    void add(size_t rank, const std::vector<Diagnostic>& findings);
    void finish(const CheckResult& result);

private:
    void append(std::string& text, const Diagnostic& finding) const;
    void printAll(std::string_view before, std::string_view after);

    CheckFormat format_;
    Console& console_;
    std::mutex mutex_;
    std::map<size_t, std::string> parts_;
    std::set<std::string> codes_;  // for SARIF, which describes them
    size_t count_ = 0;
};

}  // namespace ogrecook
