#include "project/builder/staleness.h"

#include "formats/archive/resources.h"

namespace ogrecook::project {
namespace {

bool lookupHolds(const Fact& lookup) try {
    return Resources::answerAgain(lookup.subject) == lookup.value;
} catch (const Error&) {
    return false;
}

std::string whyFileDiffers(const std::vector<Fact>& files, FileDigests& digests) {
    for (const Fact& file : files) {
        if (digests.holds(file)) continue;
        const std::string_view change = file.value == kAbsentDigest                 ? "appeared"
                                        : digests.of(file.subject) == kAbsentDigest ? "is gone"
                                                                                    : "changed";
        return fmt::format("{} {}", file.subject, change);
    }
    return {};
}

}  // namespace

std::string whyResultDiffers(const Record& record, const Expectation& expected, FileDigests& digests) {
    if (record.tool != expected.tool) return "ogrecook changed";
    if (record.options != expected.options) return "its options changed";
    std::string reason = whyFileDiffers(record.inputs, digests);
    if (!reason.empty() || expected.lookupsHold) return reason;
    for (const Fact& lookup : record.lookups) {
        if (!lookupHolds(lookup))
            return fmt::format("the search for {} has another result", Resources::describe(lookup.subject));
    }
    return {};
}

std::string whyOutputsDiffer(const Record& record, FileDigests& digests) {
    const std::string reason = whyFileDiffers(record.outputs, digests);
    return reason.empty() ? reason : "its output " + reason;
}

}  // namespace ogrecook::project
