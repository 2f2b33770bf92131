#pragma once

// For this module's tests, which cook what they play, so that they check the way from the script to the vertex.

#include "converters/jobs/cook.h"
#include "formats/pack/pack.h"
#include "testing/support.h"

namespace ogrecook::runtime {

// Cooks a file into the folder, and opens the pack.
inline pack::Pack cookedPack(const testing::TempFolder& folder, const std::string& input,
                             const CookOptions& options = {}) {
    Job job;
    const bool cooked = job.run(input, [&] { runCook(job, input, folder / "test.pack", options); });
    INFO((job.diagnostics.items().empty() ? std::string() : toString(job.diagnostics.items().back())));
    REQUIRE(cooked);
    return {job.read(folder / "test.pack"), "test.pack"};
}

inline std::string sceneText(std::string_view nodes) {
    return fmt::format("<scene formatVersion='1.1'><nodes>{}</nodes></scene>", nodes);
}

inline std::string userData(std::string_view name, std::string_view value) {
    return fmt::format("<userData><property name='{}' type='str' data='{}'/></userData>", name, value);
}

template <typename Vector>
bool isNear(const Vector& actual, const Vector& expected, float tolerance = 1e-3F) {
    for (int axis = 0; axis < Vector::length(); ++axis) {
        if (std::abs(actual[axis] - expected[axis]) <= tolerance) continue;
        MESSAGE(fmt::format("component {} is {}, not {}", axis, actual[axis], expected[axis]));
        return false;
    }
    return true;
}

}  // namespace ogrecook::runtime
