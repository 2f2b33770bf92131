#pragma once

#include "formats/base/job.h"
#include "formats/base/options.h"
#include "formats/base/value.h"
#include "runtime/compare/compare.h"

namespace ogrecook {

struct CompareOptions {
    ImageTolerance tolerance;
    std::string mask;  // a path; empty for none
};

void addCompareOptions(OptionList& list, CompareOptions& options);

struct Judgement {
    std::optional<Comparison> comparison;  // absent where the sizes differ
    std::string summary;                   // one line, with the cause of a failure
    Image difference;                      // empty unless asked for

    bool passed() const { return comparison && comparison->passed; }
};

enum class DrawDifference { Never, OnFailure, Always };

// Throws if the mask cannot be read or has another size.
Judgement judgeImages(Job& job, const Image& expected, const Image& actual, const CompareOptions& options,
                      DrawDifference draw);

// "passed", and the figures. An infinite PSNR is null.
Value describeJudgement(const Judgement& judgement);

// Compares two files, and writes the difference image if it has a path. Pictures that differ are no error of the job.
Judgement compareFiles(Job& job, const std::string& expected, const std::string& actual, const CompareOptions& options,
                       const std::string& differencePath);

}  // namespace ogrecook
