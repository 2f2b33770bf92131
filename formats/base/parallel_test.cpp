#include "formats/base/parallel.h"

#include <algorithm>
#include <atomic>

#include "formats/base/os_threads.h"
#include "testing/support.h"

namespace ogrecook {

TEST_CASE("nested parallel loops run every task once") {
    setThreadCount(4);
    std::vector<std::atomic<int>> runs(50 * 40);
    parallelFor(50, [&](size_t outer) { parallelFor(40, [&](size_t inner) { ++runs[outer * 40 + inner]; }); });
    CHECK(std::all_of(runs.begin(), runs.end(), [](const std::atomic<int>& count) { return count == 1; }));
}

TEST_CASE("the failure of the lowest task wins on any thread count") {
    for (const unsigned threads : {1U, 2U, 7U}) {
        setThreadCount(threads);
        const Diagnostic thrown = testing::thrownBy([] {
            parallelFor(1000, [](size_t index) {
                if (index >= 313) fail("test/failed", {}, std::to_string(index));
            });
        });
        CHECK(thrown.message == "313");
    }
}

TEST_CASE("work in the background may use every processor, and its failure is thrown once") {
    unsigned processors = 0;
    Background background;
    background.start([&] { processors = os::processorCount(); });
    background.start([] { throw std::runtime_error("late"); });
    CHECK(processors == os::processorCount());
    CHECK_THROWS_WITH(background.finish(), "late");
    CHECK_NOTHROW(background.finish());
}

}  // namespace ogrecook
